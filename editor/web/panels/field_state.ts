// What the user has done to a field that is not in the file yet: a form that was chosen, or text that was found wrong.

import { tryEdit } from "../app/edits.ts";
import { details, selection } from "../app/state.ts";
import type { Field, Form, Spot } from "../protocol.ts";
import { Signal, watch } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";

type WrittenForm = Exclude<Form, "absent">;

export interface Editing {
  spot: Spot;
  field: Field;
  /** Of its control's element. */
  id: string;
  set(form: Form, text: string): Promise<void>;
  switchTo(form: WrittenForm): void;
  /** Says what is wrong with the text being typed; "" if nothing is, and undefined once the typing is given up. */
  judge(problem: string | undefined): void;
  problem(): string | undefined;
}

const chosenForms = new Signal<Record<string, WrittenForm | undefined>>({});
const verdicts = new Signal<Record<string, string | undefined>>({});

// Both are forgotten when the panel shows another part, or the part anew.
watch(() => {
  if (!details.value) return;
  chosenForms.value = {};
  verdicts.value = {};
});

export function editing(spot: Spot, field: Field): Editing {
  const id = `field-${encodeURIComponent([spot.tree, spot.id, ...field.path].join("/"))}`;
  const judge = (problem: string | undefined) => {
    verdicts.value = { ...verdicts.peek(), [id]: problem };
  };
  const switchTo = (form: WrittenForm | undefined) => {
    chosenForms.value = { [id]: form };
    judge(undefined);
  };
  return {
    spot,
    field,
    id,
    judge,
    switchTo,
    problem: () => verdicts.value[id] ?? (field.problem && field.form === "absent" && field.required ? "It needs a value." : field.problem),
    async set(form, text) {
      const failure = await tryEdit([{ op: "set", ...spot, path: field.path, form, text }]);
      if (form === "absent") switchTo(undefined);
      if (failure && selection.value.at(-1) === spot.id) judge(failure.message);
      else if (failure) toast({ tone: "error", message: `${field.name} was not set to ${text}: ${failure.message}` });
    },
  };
}

/** The form whose control is shown: the one just chosen, the one in the file, or the usual one. */
export function formOf({ id, field }: Editing): WrittenForm {
  const isGroup = field.type === "list" || field.type === "map";
  const usual =
    field.default?.startsWith("$") && field.forms.includes("key") ? "key" : ((isGroup ? undefined : field.forms[0]) ?? "constant");
  return chosenForms.value[id] ?? (field.form === "absent" ? usual : field.form);
}
