package outline

import (
	"strings"

	"tidings/core/figure"
)

// Words are the headings that a report adds to its sheet.
type Words struct {
	Series, KeyPoints, Cautions, Contents, Continued string
	// PageOf formats a page's number and the number of pages.
	PageOf string
}

// WordsIn returns the headings in a language.
func WordsIn(language figure.Language) Words {
	pick := language.Pick
	return Words{
		Series:    pick("Quantitative research", "金融工程研究报告"),
		KeyPoints: pick("Summary", "核心观点"),
		Cautions:  pick("Read this first", "风险提示"),
		Contents:  pick("Tables and figures", "图表目录"),
		Continued: pick(" (continued)", "（续）"),
		PageOf:    pick("Page %d of %d", "第 %d 页，共 %d 页"),
	}
}

// Source is the line under each table and figure.
func Source(language figure.Language, files []string, synthetic bool) string {
	const most = 4
	pick := language.Pick
	data := strings.Join(files[:min(len(files), most)], pick(", ", "、"))
	if synthetic && data == "" {
		data = pick("generated data", "模拟数据")
	} else if len(files) > most {
		data += pick(" and others", " 等")
	}
	if data != "" {
		data += pick("; ", "；")
	}
	return pick("Source: ", "资料来源：") + data + pick("computed by Tidings", "Tidings 计算")
}
