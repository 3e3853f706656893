import { useState } from "react";

import { usePlugins } from "../api/queries";
import type { Classifier } from "../api/types";
import { Select } from "../controls/Field";
import { SheetPane } from "../factors/SheetPane";
import { ExplainBox } from "../inspect/ExplainBox";
import { type Approach, MethodFields } from "../inspect/MethodFields";
import { useMap } from "../inspect/queries";
import { useClassifiers } from "./queries";

const subjects = [
  { value: "text", label: "A text that you paste" },
  { value: "map", label: "A map of the test texts" },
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
        {plugin?.embeds && <Select label="What to explain" choices={subjects} value={subject} onChange={setSubject} />}
        {subject === "text" && others.length > 0 && (
          <Select label="Beside" choices={[{ value: "", label: "No other classifier" }, ...others.map(({ name }) => ({ value: name }))]} value={beside} onChange={setBeside} />
        )}
        {subject === "text" && <MethodFields plugin={plugin} value={approach} onChange={setApproach} />}
      </div>
      {subject === "text" ? <ExplainBox record={classifier} beside={others.find(({ name }) => name === beside)} terms={approach} /> : <TestMap classifier={classifier} />}
    </>
  );
}

function TestMap({ classifier }: { classifier: Classifier }) {
  return <SheetPane sheet={useMap(classifier, 0, "")} waiting="Reading the texts…" />;
}
