package market

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// Ticker returns the canonical form of a stock's ticker, such as 600519.SH,
// AAPL or BRK-A. It restores leading zeros that a spreadsheet dropped. A listed
// fund counts as a stock, and so do Chinese futures such as CU.SHF.
func (m Market) Ticker(text string) (string, error) {
	if m == US {
		return usTicker(text, plainTicker(text))
	}
	code, exchange, err := chineseCode(text)
	if err != nil {
		if futures := futuresTicker(plainTicker(text)); futures != "" {
			return futures, nil
		}
		return "", err
	}
	home := stockExchange(code)
	switch {
	case home != "" && (exchange == "" || exchange == home):
		return code + "." + home, nil
	case isIndex(code, exchange):
		return "", fmt.Errorf("%q is an index, not a stock; import it as index", text)
	case home != "":
		return "", fmt.Errorf("%q names the wrong exchange: the stock is %s.%s", text, code, home)
	}
	return "", fmt.Errorf("%q is not a stock in Shanghai, Shenzhen or Beijing", text)
}

// IndexTicker returns the canonical form of an index's ticker, such as
// 000300.SH or ^GSPC. A bare 000001 is the Shanghai Composite, not the stock.
func (m Market) IndexTicker(text string) (string, error) {
	if m == US {
		symbol := plainTicker(text)
		bare := strings.TrimLeft(symbol, "^.")
		ticker, err := usTicker(text, bare)
		if err != nil || bare == symbol {
			return ticker, err
		}
		return "^" + ticker, nil
	}
	code, exchange, err := chineseCode(text)
	if err != nil {
		return "", err
	}
	if code == "999999" { // TongDaXin's Shanghai Composite
		code = "000001"
	}
	home := indexExchange(code)
	switch {
	case home != "" && (exchange == "" || exchange == home || exchange == "CSI"):
		return code + "." + home, nil
	case isPublisher(exchange) || isSector(code, exchange):
		return code + "." + exchange, nil
	case isFund(code): // a common stand-in for its index
		return m.Ticker(text)
	case stockExchange(code) != "":
		return "", fmt.Errorf("%q is a stock, not an index; import it as prices", text)
	case exchange != "":
		return code + "." + exchange, nil
	}
	return "", fmt.Errorf("%q is not a known index; add its exchange, as in 000300.SH", text)
}

// plainTicker removes case, full-width forms and the marks with which
// spreadsheets (="000001", '000001) and social media ($XOM) wrap a ticker.
func plainTicker(text string) string {
	return strings.Trim(strings.ToUpper(strings.TrimSpace(width.Fold.String(text))), `="'$`)
}

// chineseCode splits text into six digits and an exchange, which may be empty.
func chineseCode(text string) (code, exchange string, err error) {
	symbol := plainTicker(text)
	code, exchange, ok := splitChinese(symbol)
	switch {
	case ok:
		return code, exchange, nil
	case usSymbol(symbol) != "":
		return "", "", fmt.Errorf("%q is not a Chinese ticker; for US stocks use a workspace made with --market us, and for futures add the exchange, as in CU.SHF", text)
	}
	return "", "", fmt.Errorf("%.60q is not a mainland Chinese ticker such as 600519.SH", text)
}

func splitChinese(symbol string) (code, exchange string, ok bool) {
	const digits, marks = "0123456789", ".#:_- "
	start := strings.IndexAny(symbol, digits)
	if start < 0 {
		return "", "", false
	}
	suffix := strings.TrimLeft(symbol[start:], digits)
	code = symbol[start : len(symbol)-len(suffix)]
	name := strings.Trim(symbol[:start]+suffix, marks)
	if name == "" && code != symbol {
		return "", "", false
	}
	if start == 0 && strings.TrimRight(suffix, "0") == "." {
		name = "" // 2699.0: the code passed through a float
	}
	exchange, ok = chineseExchange(name)
	// A short code that kept a zero has lost none: 00700 is from Hong Kong.
	if !ok || len(code) > 6 || len(code) < 6 && code[0] == '0' || code == "000000" {
		return "", "", false
	}
	return strings.Repeat("0", 6-len(code)) + code, exchange, true
}

func chineseExchange(name string) (exchange string, known bool) {
	switch name {
	case "SH", "SS", "XSHG", "SSE", "SHSE":
		return "SH", true
	case "SZ", "XSHE", "SZSE":
		return "SZ", true
	case "BJ", "BSE", "BJSE", "XBEI":
		return "BJ", true
	case "", "CH", "CH EQUITY":
		return "", true
	}
	return name, isPublisher(name)
}

// isPublisher reports the suffixes of CSI's, Wind's, Shenwan's and iFinD's indices.
func isPublisher(suffix string) bool {
	return suffix == "CSI" || suffix == "WI" || suffix == "SI" || suffix == "TI"
}

// isSector reports TongDaXin's indices of sectors, which it files under Shanghai.
func isSector(code, exchange string) bool { return exchange == "SH" && code[:2] == "88" }

func isFund(code string) bool {
	return code[0] == '5' || code[:2] == "15" || code[:2] == "16" || code[:2] == "18"
}

func stockExchange(code string) string {
	switch {
	case code[:3] == "399", code[:3] == "899", code[:3] == "801":
		return ""
	case code[0] == '6', code[0] == '5', code[:3] == "900":
		return "SH"
	case code[0] == '0', code[0] == '3', code[:2] == "20", isFund(code):
		return "SZ"
	case code[0] == '4', code[0] == '8', code[:2] == "92":
		return "BJ"
	}
	return ""
}

func indexExchange(code string) string {
	switch code[:3] {
	case "000":
		return "SH"
	case "399":
		return "SZ"
	case "899":
		return "BJ"
	case "930", "931", "932":
		return "CSI"
	case "801":
		return "SI"
	case "980":
		return "SZ"
	}
	return ""
}

func isIndex(code, exchange string) bool {
	home := indexExchange(code)
	return home != "" && (exchange == "" || exchange == home) || isPublisher(exchange) || isSector(code, exchange) || code == "999999"
}

func usTicker(text, symbol string) (string, error) {
	if _, _, chinese := splitChinese(symbol); chinese {
		return "", fmt.Errorf("%q is not a US ticker; for Chinese stocks use a workspace made with --market cn", text)
	}
	if ticker := usSymbol(symbol); ticker != "" {
		return ticker, nil
	}
	return "", fmt.Errorf("%.60q is not a US ticker such as AAPL or BRK-A", text)
}

// usSymbol drops a vendor's exchange marks and joins a share class with a
// hyphen. It returns "" for anything that is not shaped like a US ticker.
func usSymbol(symbol string) string {
	for _, prefix := range []string{"NASDAQ:", "NYSE:", "AMEX:", "US."} {
		symbol = strings.TrimPrefix(symbol, prefix)
	}
	for _, suffix := range []string{" EQUITY", " US", " UN", " UW", ".US", ".OQ", ".O", ".N"} {
		symbol = strings.TrimSuffix(symbol, suffix)
	}
	root, class := symbol, ""
	if at := strings.IndexAny(symbol, ".-/_"); at >= 0 {
		root, class = symbol[:at], "-"+symbol[at+1:]
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	switch {
	case root == "" || len(root) > 6 || root[0] < 'A' || strings.Trim(root, letters+"0123456789") != "":
		return ""
	case class != "" && (len(class) < 2 || len(class) > 4 || strings.Trim(class[1:], letters) != ""):
		return ""
	}
	return root + class
}
