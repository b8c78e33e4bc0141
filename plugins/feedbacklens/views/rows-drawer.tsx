import { ArrowLeft } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Drawer } from "@/components/ui/drawer";
import { formatCount } from "@/components/ui/format";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import type { Analysis } from "../documents";
import type { Selection } from "./selection";
import { SourceRow } from "./source-row";
import { ThemeRows } from "./theme-rows";

export interface RowsProps extends Pick<PluginViewProps, "digest" | "query"> {
  analysis: Analysis;
  selection: Selection;
}

export function RowsDrawer(props: RowsProps) {
  const { analysis, selection } = props;
  const { theme, row, quote } = selection;
  if (row) {
    const marked =
      quote ??
      analysis.evidence.find((evidence) => evidence.row === row && theme?.evidenceIds.includes(evidence.id));
    return (
      <Drawer
        title={`Row ${row}`}
        description={`As it is in ${analysis.source.name}`}
        onClose={selection.close}
      >
        {theme && (
          <Button autoFocus className="mb-4" onClick={() => selection.openRow(null)}>
            <ArrowLeft aria-hidden />
            All rows of the theme
          </Button>
        )}
        <SourceRow {...props} row={row} marked={marked} />
      </Drawer>
    );
  }
  return (
    theme && (
      <Drawer
        title={theme.name}
        description={`${formatCount(theme.count, "row")}, in the order of the file`}
        onClose={selection.close}
      >
        <ThemeRows {...props} themeId={theme.id} />
      </Drawer>
    )
  );
}
