package market

import (
	"regexp"
	"strings"
)

var futuresCode = regexp.MustCompile(`^([A-Z]{1,2}\d{0,4})\.([A-Z]{3,5})$`)

// futuresTicker returns the canonical form of a Chinese futures product or
// contract, such as CU.SHF or CU2405.SHF, or "" for anything else.
func futuresTicker(symbol string) string {
	parts := futuresCode.FindStringSubmatch(symbol)
	if parts == nil {
		return ""
	}
	switch code := parts[1]; parts[2] {
	case "SHF", "SHFE", "XSGE":
		return code + ".SHF"
	case "INE", "XINE":
		return code + ".INE"
	case "DCE", "XDCE":
		return code + ".DCE"
	case "CZC", "CZCE", "ZCE", "XZCE":
		return code + ".CZC"
	case "GFE", "GFEX":
		return code + ".GFE"
	case "CFE", "CFFEX", "CFX", "CCFX":
		return code + ".CFE"
	}
	return ""
}

// IsFutures reports whether a canonical ticker is that of Chinese futures.
func IsFutures(ticker string) bool {
	return strings.IndexByte(ticker, '.') > 0 && ticker[0] >= 'A' && futuresTicker(ticker) != "" // the first two spare stocks the expression
}
