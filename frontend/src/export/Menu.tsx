import { type ReactNode, useLayoutEffect, useRef } from "react";

interface Props {
  label: string;
  disabled: boolean;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ReactNode;
}

/** A button with a panel beside it. Focus stays in the panel until Escape or a click outside, and then returns. */
export function Menu({ label, disabled, open, onToggle, children }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = panel.current;
    if (!open || !dialog || !button.current) return;
    const { top, right, bottom } = button.current.getBoundingClientRect();
    const vertical = bottom < innerHeight * 0.6 ? `top: ${bottom + 4}px` : `bottom: ${innerHeight - top + 4}px`;
    dialog.style.cssText = `right: ${innerWidth - right}px; ${vertical}`;
    dialog.showModal();
    return () => dialog.close();
  }, [open]);
  return (
    <>
      <button ref={button} className="quiet menu-button" aria-haspopup="dialog" aria-expanded={open} disabled={disabled} onClick={() => onToggle(true)}>
        {label}
      </button>
      <dialog
        ref={panel}
        className="menu"
        aria-label={label}
        onCancel={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onToggle(false);
        }}
        onPointerDown={(event) => {
          if (event.target === event.currentTarget) onToggle(false); // the backdrop: the content covers the rest
        }}
      >
        <div>{children}</div>
      </dialog>
    </>
  );
}
