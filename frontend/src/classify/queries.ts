import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import { useChange } from "../api/queries";
import type { Classifier, ClassifySpec, Correction, ReviewRequest } from "../api/types";

export function useClassifiers() {
  return useQuery({ queryKey: ["workspace", "classifiers"], queryFn: async () => (await answer(client.GET("/api/classifiers"))) ?? [] });
}

export function useClassifierSheet(classifiers: Classifier[]) {
  return useQuery({
    queryKey: ["labels", "sheet", classifiers],
    queryFn: ({ signal }) => answer(client.POST("/api/classifiers/compare", { body: { names: classifiers.map(({ name }) => name) }, signal })),
    placeholderData: keepPreviousData,
  });
}

export function useReview(body: ReviewRequest, { started }: Classifier) {
  return useQuery({ queryKey: ["labels", "review", body, started], queryFn: ({ signal }) => answer(client.POST("/api/review", { body, signal })) });
}

export function useClassify() {
  return useChange("jobs", (body: ClassifySpec) => answer(client.POST("/api/classify", { body })));
}

export function useCorrect() {
  return useChange("labels", (body: Correction) => answer(client.POST("/api/correct", { body })));
}
