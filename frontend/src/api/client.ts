import createClient from "openapi-fetch";

import { language, t } from "../language";
import { rising } from "../rising";
import type { paths } from "./schema";
import type { Problem } from "./types";

export const client = createClient<paths>({ headers: { "Accept-Language": language } });
client.use({ onRequest: ({ request }) => request.headers.set("Tidings-Rising", rising) });

interface Reply<T> {
  data?: T;
  error?: Problem | string;
  response: Response;
}

/** Returns a reply's data, or throws the server's own sentence. */
export async function answer<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw new Error(t("Tidings does not answer; it may have been stopped.", "Tidings 没有响应，可能已经退出。"), { cause });
  });
  if (data === undefined) throw new Error(sentence(error) || t(`The request failed with status ${response.status}.`, `请求失败，状态码 ${response.status}。`));
  return data;
}

function sentence(problem: Problem | string = ""): string {
  if (typeof problem === "string") return problem.trim();
  const details = (problem.errors ?? []).map((detail) => [detail.location, detail.message].join(": "));
  return [problem.detail, ...details].join("\n");
}
