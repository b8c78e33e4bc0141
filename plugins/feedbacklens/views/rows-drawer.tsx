import { Drawer } from "@/components/ui/drawer";
import { formatCount } from "@/components/ui/format";
import type { Analysis } from "../documents";
import type { Selection } from "./selection";
import { type Queries, SourceRow } from "./source-row";
import { ThemeRows } from "./theme-rows";

export function RowsDrawer({
  analysis: { source },
  selection,
  ...queries
}: Queries & { analysis: Analysis; selection: Selection }) {
  const { theme, quote, close } = selection;
  if (quote) {
    return (
      <Drawer title={`Row ${quote.row}`} description={`As it is in ${source.name}`} onClose={close}>
        <SourceRow {...queries} row={quote.row} marked={quote} />
      </Drawer>
    );
  }
  return (
    theme && (
      <Drawer
        title={theme.name}
        description={`${formatCount(theme.count, "row")}, in the order of the file`}
        onClose={close}
      >
        <ThemeRows {...queries} themeId={theme.id} scale={source.ratingColumn?.scale} />
      </Drawer>
    )
  );
}
