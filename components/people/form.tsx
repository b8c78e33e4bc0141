import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/labelled";
import { Notice } from "@/components/ui/notice";
import { PASSWORD_LENGTH } from "@/server/workbench/shapes/people";

interface FormProps<Result> {
  /** The button's words. */
  action: string;
  variant?: ComponentProps<typeof Button>["variant"];
  wide?: boolean;
  /** Said once it is sent, until the next change. */
  done?: string;
  send(values: Record<string, FormDataEntryValue>): Promise<Result>;
  onDone?(result: Result, form: HTMLFormElement): unknown;
  children?: ReactNode;
}

/** Sends its named fields, and shows a refusal beside its button. */
export function Form<Result>({
  action,
  variant = "primary",
  wide,
  done,
  send,
  onDone,
  children,
}: FormProps<Result>) {
  const sending = useMutation({
    mutationFn: (form: HTMLFormElement) => send(Object.fromEntries(new FormData(form))),
    onSuccess: (result, form) => onDone?.(result, form),
  });
  return (
    <form
      // If it is sent before the page's script has loaded, a password must not land in the address.
      method="post"
      className="space-y-3"
      onChange={() => sending.isSuccess && sending.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        if (!sending.isPending) sending.mutate(event.currentTarget);
      }}
    >
      {children}
      {sending.error && <Notice tone="danger">{sending.error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-3">
        <Button
          type="submit"
          variant={variant}
          aria-disabled={sending.isPending}
          className={clsx("aria-disabled:opacity-50", wide && "w-full")}
        >
          {action}
        </Button>
        {done && (
          <span role="status" className="text-success">
            {sending.isSuccess && done}
          </span>
        )}
      </div>
    </form>
  );
}

type InputProps = ComponentProps<"input">;

export function Field({ label, hint, ...input }: { label: string; hint?: ReactNode } & InputProps) {
  return (
    <div className="max-w-sm">
      <Labelled label={label} hint={hint}>
        {(ids) => <input {...ids} required className="control w-full" {...input} />}
      </Labelled>
    </div>
  );
}

export function EmailField(input: InputProps) {
  return <Field name="email" label="Email" type="email" autoComplete="username" {...input} />;
}

export function NewPasswordField({ label }: { label: string }) {
  const { min } = PASSWORD_LENGTH;
  return (
    <Field
      name="password"
      label={label}
      type="password"
      autoComplete="new-password"
      minLength={min}
      hint={`At least ${min} characters.`}
    />
  );
}
