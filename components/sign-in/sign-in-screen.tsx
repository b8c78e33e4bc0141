"use client";
import { post } from "@/components/api/client";
import { EmailField, Field, Form } from "@/components/people/form";
import { Notice } from "@/components/ui/notice";
import { Entrance } from "./entrance";

interface SignInProps {
  next: string;
  linkExpired: boolean;
  /** Until someone has one, there is no password to ask for. */
  passwords: boolean;
}

export function SignInScreen({ next, linkExpired, passwords }: SignInProps) {
  const goOn = () => location.assign(next);
  const byLink = (
    <>
      Open the link that <code>runlens serve</code> printed in your terminal when it started.
    </>
  );
  const expired = linkExpired && (
    <Notice tone="warning">That link is no longer valid. Use the newest one, or sign in below.</Notice>
  );
  const byToken = (
    <Form
      action={passwords ? "Sign in as the owner" : "Sign in"}
      wide
      send={(values) => post("/auth/token", values)}
      onDone={goOn}
    >
      <Field
        name="token"
        label="Or enter the API token"
        type="password"
        autoComplete="off"
        hint={
          <>
            The value of <code>RUNLENS_TOKEN</code>, or the file <code>token</code> in the data folder.
          </>
        }
      />
    </Form>
  );
  if (!passwords) {
    return (
      <Entrance title="Sign in" lead={byLink}>
        {expired}
        <div className="border-t pt-4">{byToken}</div>
      </Entrance>
    );
  }
  return (
    <Entrance title="Sign in">
      {expired}
      <Form action="Sign in" wide send={(values) => post("/auth/session", values)} onDone={goOn}>
        <EmailField />
        <Field name="password" label="Password" type="password" autoComplete="current-password" />
      </Form>
      <p className="text-ink-soft">
        No account, or a forgotten password? Ask the owner of this RunLens for a link.
      </p>
      <details className="border-t pt-3">
        <summary className="w-fit rounded-xs text-ink-soft">I am the owner</summary>
        <p className="my-3 text-ink-soft">
          {byLink} For a new password, run <code>runlens recover</code>.
        </p>
        {byToken}
      </details>
    </Entrance>
  );
}
