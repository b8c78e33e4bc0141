import { useId } from "react";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import type { SkillInfo, SkillProblem } from "@/server/workbench/shapes/skills";
import { fieldsOf } from "./fields";
import { Fold } from "./fold";
import type { Settings } from "./use-run-settings";

const titleOf = ({ name }: SkillInfo) =>
  name.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());

const hasChoice = ({ plugin }: Settings) =>
  plugin.skillProblems.length > 0 || plugin.skills.some(({ name }) => name !== plugin.defaultSkill);

/** In view where a model could follow it. */
export function SkillField({ settings }: { settings: Settings }) {
  return settings.model && hasChoice(settings) ? <SkillChoice settings={settings} /> : null;
}

/** Folded away without a model, since all that a skill can then do is to preset options. */
export function SkillFold({ settings }: { settings: Settings }) {
  const { model, plugin, skill } = settings;
  if (model || !hasChoice(settings)) return null;
  const problems = plugin.skillProblems.length;
  return (
    <Fold
      title="Skill"
      summary={settings.choices.skill && skill ? titleOf(skill) : plugin.skills.map(titleOf).join(", ")}
      aside={problems > 0 && <span className="text-warning">{problems} cannot be used</span>}
    >
      <SkillChoice settings={settings} />
    </Fold>
  );
}

function SkillChoice({ settings }: { settings: Settings }) {
  const id = useId();
  const { plugin, skill, choices, isLedByModel, model } = settings;
  const usual = plugin.skills.find(({ name }) => name === plugin.defaultSkill);
  const others = plugin.skills.filter((each) => each !== usual);
  const presets = fieldsOf(plugin.inputSchema).filter(
    ({ name }) => choices.skill?.presets[name] !== undefined,
  );
  return (
    <div className="col-span-full space-y-1.5">
      <label htmlFor={id} className={model ? "block font-medium" : "sr-only"}>
        Skill
      </label>
      <Select
        id={id}
        aria-describedby={`${id}-hint`}
        className="sm:w-72"
        options={[
          { value: "", label: usual ? `${titleOf(usual)} (default)` : "None" },
          ...others.map((each) => ({
            value: each.name,
            label: titleOf(each) + (each.origin === "user" ? " (yours)" : ""),
          })),
        ]}
        value={choices.skill?.name ?? ""}
        onChange={(name) => settings.chooseSkill(others.find((each) => each.name === name))}
      />
      <div id={`${id}-hint`} className="space-y-1 text-ink-faint text-xs">
        {skill && <p className="text-ink-soft">{skill.description}</p>}
        {skill?.compatibility && <p>Needs: {skill.compatibility}</p>}
        {presets.length > 0 && <p>It sets these options: {presets.map(({ title }) => title).join(", ")}.</p>}
        {choices.skill && !isLedByModel && (
          <p className="text-warning">
            Its instructions will not be used: only a model that chooses the steps can follow them.
          </p>
        )}
        {skill?.warnings.map((warning) => (
          <p key={warning} className="text-warning">
            {warning}
          </p>
        ))}
      </div>
      <Problems problems={plugin.skillProblems} />
    </div>
  );
}

function Problems({ problems }: { problems: SkillProblem[] }) {
  if (problems.length === 0) return null;
  const title = problems.length === 1 ? "A skill cannot be used" : `${problems.length} skills cannot be used`;
  return (
    <Notice tone="warning" title={title}>
      <ul className="space-y-1">
        {problems.map(({ file, message }) => (
          <li key={file + message}>
            <code className="break-all text-xs">{file}</code>: {message}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
