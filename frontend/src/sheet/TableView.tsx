import "./table.css";

import type { Table } from "../api/types";

export function TableView({ table }: { table: Table }) {
  const columns = table.columns ?? [];
  const rows = table.rows ?? [];
  const alignment = (column: number) => (columns[column]?.numeric ? "numeric" : undefined);
  return (
    <div className="table">
      <h2>{table.title}</h2>
      {rows.length === 0 ? (
        <p className="muted">Nothing.</p>
      ) : (
        <div className="table-scroller">
          <table aria-label={table.title}>
            <thead>
              <tr>
                {columns.map(({ name }, c) => (
                  <th key={c} scope="col" className={alignment(c)}>
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, r) => (
                <tr key={r}>
                  {row?.map((cell, c) => (
                    <td key={c} className={alignment(c)}>
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {table.note && <small>{table.note}</small>}
    </div>
  );
}
