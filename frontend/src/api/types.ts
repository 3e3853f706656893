// Every type of the API, under its Go name; make api-types generates the schema.
export type * from "./schema";
export type { BacktestOptions as Trading, ErrorModel as Problem, Listing as Plugin } from "./schema";
