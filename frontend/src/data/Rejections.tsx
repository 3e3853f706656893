import type { ReactNode } from "react";

import type { Rejection } from "../api/types";
import { t } from "../language";
import { nameOf } from "./batches";

interface Props {
  title: string;
  rejections: Rejection[];
  withFiles?: boolean;
  children?: ReactNode;
}

/** Lists rejected rows. The children stand beside the title. */
export function Rejections({ title, rejections, withFiles, children }: Props) {
  return (
    <div className="data-table">
      <div className="row">
        <h3 className="grow">{title}</h3>
        {children}
      </div>
      <div tabIndex={0}>
        <table aria-label={t("Rejected rows", "被拒绝的行")}>
          <thead>
            <tr>
              {withFiles && <th scope="col">{t("File", "文件")}</th>}
              <th scope="col" className="numeric">
                {t("Line", "行号")}
              </th>
              <th scope="col">{t("Column", "列")}</th>
              <th scope="col">{t("Cause", "原因")}</th>
            </tr>
          </thead>
          <tbody>
            {rejections.map(({ file, line, column, cause }, i) => (
              <tr key={i}>
                {withFiles && <td>{nameOf(file)}</td>}
                <td className="numeric">{line}</td>
                <td>{column}</td>
                <td className="prose">{cause}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
