import type { components } from "./schema";

type Schemas = components["schemas"];

export type BacktestRequest = Schemas["BacktestRequest"];
export type BlendSpec = Schemas["BlendSpec"];
export type Chart = Schemas["Chart"];
export type ChartExport = Schemas["ChartExport"];
export type CompareRequest = Schemas["CompareRequest"];
export type Explanation = Schemas["Explanation"];
export type EventsRequest = Schemas["EventsRequest"];
export type Exported = Schemas["Exported"];
export type Factor = Schemas["Factor"];
export type Fold = Schemas["Fold"];
export type Job = Schemas["Job"];
export type LedgerExport = Schemas["LedgerExport"];
export type Plugin = Schemas["Listing"];
export type Problem = Schemas["ErrorModel"];
export type ReportExport = Schemas["ReportExport"];
export type Run = Schemas["Run"];
export type RunRecord = Schemas["Record"];
export type Series = Schemas["Series"];
export type Sheet = Schemas["Sheet"];
export type Spec = Schemas["Spec"];
export type Table = Schemas["Table"];
export type Trading = Schemas["BacktestOptions"];
export type Workspace = Schemas["Workspace"];
