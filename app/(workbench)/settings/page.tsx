import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { SettingsScreen } from "@/components/settings/settings-screen";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage() {
  await pageActor("own");
  return <SettingsScreen />;
}
