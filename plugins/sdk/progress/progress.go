// Package progress holds sdk.Progress apart, for the packages that the SDK itself imports.
package progress

// Report is one report from a running job.
type Report struct {
	Stage       string
	Done, Total int
	Metrics     map[string]float64 // such as the latest loss
}
