import "./controls.css";

import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

import { t } from "../language";
import { Failure } from "./Notice";

interface DialogProps {
  title: string;
  /** Called on Escape and by the corner button. The dialog is open for as long as it is rendered. */
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal dialog. Focus starts on its first control, stays inside, and returns to where it was. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onCancel={(event) => {
        if (event.target !== event.currentTarget) return; // a file chooser's, or an inner dialog's
        event.preventDefault();
        onClose();
      }}
    >
      <h1 id={heading}>{title}</h1>
      <div className="stack">{children}</div>
      <button type="button" className="quiet close" aria-label={t("Close", "关闭")} onClick={onClose}>
        ×
      </button>
    </dialog>
  );
}

/** The row of buttons that ends a dialog. */
export function DialogButtons({ children }: { children: ReactNode }) {
  return <div className="dialog-buttons">{children}</div>;
}

interface ConfirmProps extends Omit<DialogProps, "wide"> {
  /** The label of the button that goes ahead, such as "Delete". */
  action: string;
  onConfirm: () => void;
  busy?: boolean;
  error?: string;
}

/** Asks before a step that cannot be undone. Focus starts on Cancel. */
export function Confirm({ action, onConfirm, busy, error, children, ...dialog }: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <Failure message={error} />
      <DialogButtons>
        <button type="button" onClick={dialog.onClose}>
          {t("Cancel", "取消")}
        </button>
        <button type="button" className="primary danger" disabled={busy} onClick={onConfirm}>
          {action}
        </button>
      </DialogButtons>
    </Dialog>
  );
}
