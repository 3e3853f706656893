import "./controls.css";

import { type InputHTMLAttributes, type ReactNode, useId } from "react";

interface FieldProps<T> {
  label: string;
  help?: string;
  value: T;
  onChange: (value: T) => void;
}

interface FrameProps {
  label: string;
  help?: string;
  className?: string;
  children: (control: { id: string; "aria-describedby": string }) => ReactNode;
}

/** Ties a label and a line of help to a control. */
function Frame({ label, help, className = "field", children }: FrameProps) {
  const id = useId();
  return (
    <div className={className}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-help` })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

type InputProps = FieldProps<string> & Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange">;

export function Input({ label, help, onChange, ...input }: InputProps) {
  return (
    <Frame label={label} help={help}>
      {(control) => (
        <input {...control} {...input} autoComplete="off" spellCheck={false} onChange={(event) => onChange(event.target.value)} />
      )}
    </Frame>
  );
}

export interface Choice {
  value: string;
  label?: string;
}

export function Select({ label, help, value, onChange, choices }: FieldProps<string> & { choices: Choice[] }) {
  return (
    <Frame label={label} help={help}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value)}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label ?? choice.value}
            </option>
          ))}
        </select>
      )}
    </Frame>
  );
}

export function Checkbox({ label, help, value, onChange }: FieldProps<boolean>) {
  return (
    <Frame label={label} help={help} className="checkbox">
      {(control) => <input {...control} type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />}
    </Frame>
  );
}
