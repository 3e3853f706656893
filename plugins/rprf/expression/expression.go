// Package expression finds statements such as "profit grew" in analyst reports,
// by regular expressions that each match inside one clause.
package expression

import _ "embed"

// BuiltIn is the expression file that ships with the plugin. Its opening comment describes the format.
//
//go:embed expressions.txt
var BuiltIn string

// RiskTheme is the theme whose expressions match in a report's risk paragraph, and only there.
const RiskTheme = "risk"

// Expression is one statement that a report may make.
type Expression struct {
	Name    string // readable and unique within a set; the pattern as typed if its line gives none
	Theme   string
	Sign    int    // +1 good news, -1 bad, 0 no direction
	Pattern string // RE2 source with macros expanded
}

// Match is a clause in which an expression matches.
type Match struct {
	Expression int // index among those given to Compile
	Start, End int // bytes of the clause in the text
	InRisk     bool
}
