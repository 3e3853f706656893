import { useRef } from "react";

/** A button that opens the system's file chooser. */
export function FilePicker({ primary, onPick, children }: { primary?: boolean; onPick: (files: File[]) => void; children: string }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={primary ? "primary" : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}
