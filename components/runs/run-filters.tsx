import { Search } from "lucide-react";
import { useState } from "react";
import { reviewStatus } from "@/components/review/review-status";
import { Select } from "@/components/ui/select";
import { statusLabel } from "@/components/ui/status";
import { useUrlState } from "@/components/ui/use-url-state";
import { runStatusSchema } from "@/server/runtime/events";
import { type PluginInfo, reviewStateSchema } from "@/server/workbench/api";

export const FILTERS = ["search", "plugin", "status", "review"];

export function RunFilters({ plugins }: { plugins: PluginInfo[] }) {
  const [params, updateUrl] = useUrlState();
  // The address updates a moment after a key press, too late to hold the text while it is being typed.
  const [typed, setTyped] = useState<string | null>(null);
  const selects = [
    {
      name: "plugin",
      label: "Task",
      any: "Any task",
      options: plugins.map(({ name, title }) => ({ value: name, label: title })),
    },
    {
      name: "status",
      label: "Status",
      any: "Any status",
      options: runStatusSchema.options.map((value) => ({ value, label: statusLabel(value) })),
    },
    {
      name: "review",
      label: "Review",
      any: "Any review",
      options: reviewStateSchema.options.map((value) => ({ value, label: statusLabel(reviewStatus(value)) })),
    },
  ];
  return (
    <search className="flex flex-wrap gap-2">
      <div className="relative w-full md:mr-auto md:w-64">
        <Search aria-hidden className="absolute top-2 left-2.5 size-4 text-ink-faint" />
        <input
          type="search"
          aria-label="Search runs"
          placeholder="Search by file or goal"
          maxLength={200}
          className="control w-full pl-8"
          value={typed ?? params.get("search") ?? ""}
          onBlur={() => setTyped(null)}
          onChange={({ target }) => {
            setTyped(target.value);
            updateUrl({ search: target.value, cursor: null });
          }}
        />
      </div>
      {selects.map(({ name, label, any, options }) => (
        <Select
          key={name}
          aria-label={label}
          className="max-md:flex-1 max-md:basis-28"
          options={[{ value: "", label: any }, ...options]}
          value={params.get(name) ?? ""}
          onChange={(value) => updateUrl({ [name]: value, cursor: null })}
        />
      ))}
    </search>
  );
}
