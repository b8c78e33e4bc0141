import { Fold } from "./fold";
import { Option } from "./how-it-runs";
import type { Settings } from "./use-run-settings";

export function StartingPoint({ settings: { plugin, choices, choose } }: { settings: Settings }) {
  if (!plugin.carriesForward) return null;
  return (
    <Fold
      title="Starting point"
      summary={choices.fresh ? "Fresh" : "What this project has approved, if anything"}
    >
      <Option
        type="checkbox"
        title="Start fresh"
        line="Leave out the project’s approved results and corrections. If you approve this run, it still joins them."
        checked={choices.fresh ?? false}
        onChange={(fresh) => choose({ fresh })}
      />
    </Fold>
  );
}
