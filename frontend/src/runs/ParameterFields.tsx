import type { Plugin } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { t } from "../language";

/** The parameters that the user changed, as typed. The server reads and checks them against the schema. */
export type Edits = Record<string, string>;

/** The part of JSON Schema that shapes a field. */
interface Property {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
}

interface Props {
  /** Or one of its methods of explaining. */
  plugin: Pick<Plugin, "name" | "schema">;
  /** The chosen preset's parameters. */
  preset: unknown;
  edits: Edits;
  onChange: (edits: Edits) => void;
}

export function parametersOf(plugin: Props["plugin"]): [string, Property][] {
  return Object.entries((plugin.schema as { properties?: Record<string, Property> } | null)?.properties ?? {});
}

export function ParameterFields({ plugin, preset, edits, onChange }: Props) {
  const properties = parametersOf(plugin);
  const presetValues = (preset ?? {}) as Record<string, unknown>;
  if (properties.length === 0) return null;
  const edit = (name: string, text: string | undefined) => {
    const others = Object.fromEntries(Object.entries(edits).filter(([other]) => other !== name));
    onChange(text === undefined ? others : { ...others, [name]: text });
  };
  return (
    <details className="divided" open>
      <summary>{t(`Parameters of ${plugin.name}`, `${plugin.name} 的参数`)}</summary>
      <div className="stack">
        {properties.map(([name, property]) => (
          <Parameter
            key={name}
            name={name}
            property={property}
            fallback={asText(presetValues[name] ?? property.default)}
            typed={edits[name]}
            onChange={(text) => edit(name, text)}
          />
        ))}
      </div>
    </details>
  );
}

interface ParameterProps {
  name: string;
  property: Property;
  fallback: string;
  typed: string | undefined;
  onChange: (text: string | undefined) => void;
}

function Parameter({ name, property, fallback, typed, onChange }: ParameterProps) {
  const field = { label: name, help: property.description, value: typed ?? fallback, onChange };
  const is = (type: string) => [property.type].flat().includes(type);
  if (property.enum) {
    const values = new Set([...property.enum.map(asText), fallback]);
    return <Select {...field} choices={[...values].map((value) => ({ value }))} />;
  }
  if (is("boolean")) return <Checkbox {...field} value={field.value === "true"} onChange={(on) => onChange(String(on))} />;
  if (is("string")) return <Input {...field} />;
  // Only a string can be empty, so any other blank field means its default.
  const number = (is("integer") || is("number")) && { type: "number", min: property.minimum, max: property.maximum, step: is("integer") ? 1 : "any" };
  return <Input {...field} {...number} value={typed ?? ""} placeholder={fallback} onChange={(text) => onChange(text || undefined)} />;
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
