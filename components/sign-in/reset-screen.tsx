"use client";
import { post } from "@/components/api/client";
import { EmailField, Form, NewPasswordField } from "@/components/people/form";
import type { Person } from "@/server/workbench/shapes/people";
import { Entrance } from "./entrance";

export function ResetScreen({ linkKey: key, person }: { linkKey: string; person: Person }) {
  return (
    <Entrance title="Choose a new password" lead={`For ${person.name}. It signs you out everywhere else.`}>
      <Form
        action="Save and sign in"
        wide
        send={(values) => post("/auth/reset", { key, ...values })}
        onDone={() => location.assign("/")}
      >
        <EmailField defaultValue={person.email ?? ""} />
        <NewPasswordField label="New password" />
      </Form>
    </Entrance>
  );
}
