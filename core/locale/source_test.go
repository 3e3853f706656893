package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// sourceText is a string of the Go source. What is added to it, or printed beside it, stands as %s.
type sourceText struct{ file, text string }

// sourceTexts lists the strings of the product's Go files.
func sourceTexts(t *testing.T) (texts []sourceText) {
	t.Helper()
	const root = "../.."
	for _, folder := range []string{"app", "core", "plugins"} {
		require.NoError(t, filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
			collect(file, func(text string) { texts = append(texts, sourceText{name, text}) })
			return nil
		}))
	}
	return texts
}

func collect(root ast.Node, found func(string)) {
	ast.Inspect(root, func(node ast.Node) bool {
		var parts []ast.Expr
		switch n := node.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.Field:
			if n.Tag != nil {
				if _, help, ok := strings.Cut(literal(n.Tag), `jsonschema:`); ok {
					quoted, _ := strconv.QuotedPrefix(help)
					found(literal(&ast.BasicLit{Value: quoted}))
				}
				return false
			}
		case *ast.BasicLit, *ast.BinaryExpr:
			parts = summands(n.(ast.Expr))
		case *ast.CallExpr:
			if types.ExprString(n.Fun) == "fmt.Sprint" {
				parts = n.Args
			} else if types.ExprString(n.Fun) == "strings.Join" {
				found("%s" + literal(n.Args[1]) + "%s")
			}
		}
		if !slices.ContainsFunc(parts, func(e ast.Expr) bool { return literal(e) != "" }) {
			return true
		}
		text := ""
		for _, part := range parts {
			if text += literal(part); literal(part) == "" {
				text += "%s"
				collect(part, found)
			}
		}
		found(text)
		return false
	})
}

func summands(e ast.Expr) []ast.Expr {
	if sum, ok := e.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return append(summands(sum.X), summands(sum.Y)...)
	}
	return []ast.Expr{e}
}

// literal returns the value of a string literal, and nothing for any other expression.
func literal(e ast.Expr) string {
	if lit, ok := e.(*ast.BasicLit); ok && lit.Kind != token.CHAR {
		text, _ := strconv.Unquote(lit.Value)
		return text
	}
	return ""
}

// outline writes every verb of a format as %s.
func outline(format string) string { return strings.Join(parsePattern(format).literals, "%s") }
