import { useState } from "react";
import { FormModal } from "@/components/ui/modal";
import { Select } from "@/components/ui/select";
import type { Item } from "../../documents";
import { LIMITS } from "../../revising/edit";
import { actionSchema } from "../../vocabulary";
import { ACTIONS } from "../labels";
import type { DialogProps } from "./editor";
import { Field } from "./parts";

type Props = DialogProps & { item: Item };

export function Reject({ item, editor, onClose }: Props) {
  return (
    <FormModal
      title={`Reject “${item.title}”`}
      description="It leaves the ranking, and is listed apart with your reason."
      action="Reject"
      onClose={onClose}
      onSubmit={(field) =>
        editor.save(
          { type: "decide_item", itemId: item.id, status: "rejected", reason: field("reason") },
          `Reject: ${item.title}`,
        )
      }
    >
      <Field label="Reason">
        <input
          name="reason"
          required
          pattern=".*\S.*"
          dir="auto"
          autoComplete="off"
          maxLength={LIMITS.reason}
          className="control"
        />
      </Field>
    </FormModal>
  );
}

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

export function Reword({ item, editor, onClose }: Props) {
  const [action, setAction] = useState(item.action);
  const criteria = item.acceptanceCriteria.join("\n");
  function save(field: (name: string) => string) {
    const [title, problem, lines] = [field("title"), field("problem"), linesOf(field("criteria"))];
    if (lines.length > LIMITS.criteria || lines.some((line) => line.length > LIMITS.criterion))
      throw new Error(`Give at most ${LIMITS.criteria} criteria, of ${LIMITS.criterion} characters each.`);
    // Only what was changed becomes a person's wording. The rest goes on following the rows.
    const changes = {
      ...(title !== item.title && { title: title || null }),
      ...(problem !== (item.problem ?? "").trim() && { problem: problem || null }),
      ...(lines.join() !== linesOf(criteria).join() && { acceptanceCriteria: lines }),
      ...(action !== item.action && { action }),
    };
    if (Object.keys(changes).length === 0) return;
    return editor.save(
      { type: "reword_item", itemId: item.id, ...changes },
      `Reword: ${title || item.title}`,
    );
  }
  return (
    <FormModal
      wide
      title="Reword the item"
      description="What you change is marked as a person’s wording, and is not checked against the file."
      action="Save"
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Title" hint="Leave it empty to use the theme’s name.">
        <input
          name="title"
          dir="auto"
          autoComplete="off"
          maxLength={LIMITS.name}
          defaultValue={item.title}
          className="control"
        />
      </Field>
      <Field label="Problem">
        <textarea
          name="problem"
          rows={3}
          dir="auto"
          maxLength={LIMITS.problem}
          defaultValue={item.problem ?? ""}
          className="control"
        />
      </Field>
      <Field label="Acceptance criteria" hint="One on each line.">
        <textarea name="criteria" rows={3} dir="auto" defaultValue={criteria} className="control" />
      </Field>
      <Field label="Next step">
        <Select
          className="w-44"
          value={action}
          options={actionSchema.options.map((value) => ({ value, label: ACTIONS[value] }))}
          onChange={(chosen) => setAction(actionSchema.parse(chosen))}
        />
      </Field>
    </FormModal>
  );
}
