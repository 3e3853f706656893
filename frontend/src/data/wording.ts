import { t } from "../language";

export const kindNames: Record<string, string> = {
  prices: t("Stock prices", "股票行情"),
  texts: t("Texts", "文本"),
  index: t("Index levels", "指数行情"),
  securities: t("Names and industries", "证券名称与行业"),
  members: t("Members of a universe", "股票池成分"),
  calendar: t("Trading calendar", "交易日历"),
  factor: t("Factor values", "因子值"),
  series: t("Time series", "时间序列"),
};

const columnsInChinese: Record<string, string> = {
  date: "日期", ticker: "代码", open: "开盘价", high: "最高价", low: "最低价", close: "收盘价", preclose: "前收盘价",
  adj_close: "复权收盘价", adj_factor: "复权因子", volume: "成交量", amount: "成交额", float_cap: "流通市值", total_cap: "总市值",
  is_st: "是否 ST", limit_up: "涨停价", limit_down: "跌停价", linked_preclose: "衔接前收盘价", trading: "是否交易", suspended: "是否停牌",
  name: "名称", industry: "行业", as_of: "生效日期", listed: "上市日期", delisted: "退市日期",
  from: "纳入日期", until: "剔除日期", universe: "股票池", is_open: "是否开市", value: "因子值",
  time: "发布时间", received_at: "接收时间", received_date: "接收日期", title: "标题", body: "正文", label: "标签", source: "来源",
  broker: "券商", fiscal_year: "预测年度", forecast: "盈利预测", revision: "预测调整",
};

/** Messages name our columns in English, so the Chinese keeps that name too. */
export function columnName(column: string): string {
  return Object.hasOwn(columnsInChinese, column) ? t(column, `${columnsInChinese[column]} ${column}`) : column;
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}
