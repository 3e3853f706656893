import { useState } from "react";

import { usePlugins } from "../api/queries";
import type { Classifier } from "../api/types";
import { Select } from "../controls/Field";
import { SheetPane } from "../factors/SheetPane";
import { ExplainBox } from "../inspect/ExplainBox";
import { type Approach, MethodFields } from "../inspect/MethodFields";
import { useMap } from "../inspect/queries";
import { t } from "../language";
import { useClassifiers } from "./queries";

const subjects = [
  { value: "text", label: t("A text that you paste", "粘贴的文本") },
  { value: "map", label: t("A map of the test texts", "测试文本地图") },
];

export function ClassifierExplained({ classifier }: { classifier: Classifier }) {
  const plugin = usePlugins().data?.find(({ name }) => name === classifier.spec.plugin);
  const others = (useClassifiers().data ?? []).filter(({ name }) => name !== classifier.name);
  const [subject, setSubject] = useState("text");
  const [approach, setApproach] = useState<Approach>({ method: "", params: {} });
  const [beside, setBeside] = useState("");
  return (
    <>
      <div className="row explaining">
        {plugin?.embeds && <Select label={t("What to explain", "解释对象")} choices={subjects} value={subject} onChange={setSubject} />}
        {subject === "text" && others.length > 0 && (
          <Select label={t("Beside", "对照")} choices={[{ value: "", label: t("No other classifier", "不对照") }, ...others.map(({ name }) => ({ value: name }))]} value={beside} onChange={setBeside} />
        )}
        {subject === "text" && <MethodFields plugin={plugin} value={approach} onChange={setApproach} />}
      </div>
      {subject === "text" ? <ExplainBox record={classifier} beside={others.find(({ name }) => name === beside)} terms={approach} /> : <TestMap classifier={classifier} />}
    </>
  );
}

function TestMap({ classifier }: { classifier: Classifier }) {
  return <SheetPane sheet={useMap(classifier, 0, "")} waiting={t("Reading the texts…", "正在读取文本…")} />;
}
