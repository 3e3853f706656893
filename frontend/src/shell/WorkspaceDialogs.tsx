import { type ReactNode, useState } from "react";

import { Dialog, DialogButtons } from "../controls/Dialog";
import { Input } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { type Destination, type Session, type Switcher, useFolderChooser } from "./session";

interface Props {
  session: Session;
  switcher: Switcher;
  onClose: () => void;
}

export function NewDialog(props: Props) {
  const [name, setName] = useState("");
  const [parent, setParent] = useState(props.session.home);
  const chooser = useFolderChooser(setParent);
  return (
    <SwitchForm {...props} title={t("New workspace", "新建工作区")} action={t("Create", "创建")} to={{ kind: "create", name, parent }} complete={name.trim() !== ""}>
      <Input label={t("Name", "名称")} help={t("A workspace is a folder, and holds one market.", "工作区是一个文件夹，只容纳一个市场。")} value={name} onChange={setName} />
      <div className="row location">
        <Input label={t("Location", "位置")} value={parent} onChange={setParent} />
        {props.session.native && (
          <button type="button" onClick={() => chooser.mutate()}>
            {t("Browse…", "浏览…")}
          </button>
        )}
      </div>
      <Failure message={chooser.error?.message} />
    </SwitchForm>
  );
}

/** Stands in for the native dialog in a browser. */
export function OpenDialog(props: Props) {
  const [dir, setDir] = useState("");
  return (
    <SwitchForm {...props} title={t("Open a workspace", "打开工作区")} action={t("Open", "打开")} to={{ kind: "open", dir: dir.trim() }} complete={dir.trim() !== ""}>
      <Input label={t("Folder", "文件夹")} help={t("Its full path, on the machine that runs Tidings.", "在运行 Tidings 的机器上的完整路径。")} placeholder={`${props.session.home}/…`} value={dir} onChange={setDir} />
    </SwitchForm>
  );
}

interface FormProps extends Props {
  title: string;
  action: string;
  to: Destination;
  complete: boolean;
  children: ReactNode;
}

function SwitchForm({ title, action, to, complete, switcher, onClose, children }: FormProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          switcher.go(to);
        }}
      >
        {children}
        <Failure message={switcher.error?.message} />
        <DialogButtons>
          <button type="button" onClick={onClose}>
            {t("Cancel", "取消")}
          </button>
          <button className="primary" disabled={!complete || switcher.leaving}>
            {action}
          </button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
