import type { Metadata } from "next";
import { FilesScreen } from "@/components/projects/files-screen";

export const metadata: Metadata = { title: "Files" };

export default function FilesPage() {
  return <FilesScreen />;
}
