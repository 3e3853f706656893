import "./table.css";

import { type ReactNode, use, useState } from "react";

import type { Table } from "../api/types";
import { t } from "../language";
import { SheetActions } from "./actions";
import { widthOf } from "./width";

/** The widest cell, in letters, that is never wrapped. */
const shortCell = 24;

interface Order {
  column: number;
  direction: "ascending" | "descending";
}

/** Marks, if given, go before the first cell of each row. */
export function TableView({ table, markOf }: { table: Table; markOf?: (name: string) => ReactNode }) {
  const { onLink } = use(SheetActions);
  const [order, setOrder] = useState<Order>();
  const columns = table.columns ?? [];
  const kinds = columns.map(({ numeric }, c) => (numeric ? "numeric" : table.rows?.some((row) => widthOf(row?.[c] ?? "") > shortCell) ? "prose" : "short"));
  const rows = sorted(table, order);
  const sortBy = (column: number) => {
    const descends = order?.column === column ? order.direction === "ascending" : columns[column]?.numeric;
    setOrder({ column, direction: descends ? "descending" : "ascending" });
  };
  return (
    <div className="table">
      <h2>{table.title}</h2>
      {rows.length === 0 ? (
        <p className="muted">{t("Nothing.", "无。")}</p>
      ) : (
        <div className="table-scroller">
          <table aria-label={table.title}>
            <thead>
              <tr>
                {columns.map(({ name }, c) => (
                  <th key={c} scope="col" className={kinds[c]} aria-sort={order?.column === c ? order.direction : undefined}>
                    {table.sortable ? <button onClick={() => sortBy(c)}>{name}</button> : name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ cells, link, position }) => {
                const open = onLink && link && Object.keys(link).length > 0 ? () => onLink(link) : undefined;
                return (
                  <tr key={position} className={open && "opens"} onClick={open}>
                    {cells.map((cell, c) => (
                      <td key={c} className={kinds[c]}>
                        {c === 0 && markOf?.(cell)}
                        {/* The button is for the keyboard; its click rises to the row. */}
                        {c === 0 && open ? <button>{cell}</button> : cell}
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      {table.note && <small>{table.note}</small>}
    </div>
  );
}

/** A numeric column is ordered by the number that each cell starts with, and cells without one come last. */
function sorted({ rows, links, columns }: Table, order: Order | undefined) {
  const all = (rows ?? []).map((cells, position) => ({ cells: cells ?? [], link: links?.[position], position }));
  if (!order) return all;
  const sign = order.direction === "ascending" ? 1 : -1;
  return all.sort((first, second) => {
    const [a = "", b = ""] = [first.cells[order.column], second.cells[order.column]];
    if (!columns?.[order.column]?.numeric) return sign * a.localeCompare(b, undefined, { numeric: true });
    const [x, y] = [parseFloat(a.replaceAll(",", "")), parseFloat(b.replaceAll(",", ""))];
    return Number(isNaN(x)) - Number(isNaN(y)) || sign * (x - y);
  });
}
