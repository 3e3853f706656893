import "./controls.css";

import type { ReactNode } from "react";

export function Failure({ message }: { message: string | undefined }) {
  if (!message) return null;
  return (
    <p className="notice failure" role="alert">
      {message}
    </p>
  );
}

export function Warning({ children }: { children: ReactNode }) {
  return <p className="notice warning">{children}</p>;
}

export function Loading({ children }: { children: string }) {
  return (
    <p className="loading" role="status">
      {children}
    </p>
  );
}

/** Stands where content would be, and says how to get some. */
export function Empty({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="empty">
      <h1>{title}</h1>
      {children}
    </section>
  );
}
