package dev.turnbook.cli.suites;

import dev.turnbook.shared.json.Json;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import tools.jackson.databind.JsonNode;

/** Writes a suite's YAML. No text is folded, so a changed message changes only its own lines. */
final class YamlLayout extends StandardRepresenter {
  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setDefaultFlowStyle(FlowStyle.BLOCK)
          .setSplitLines(false)
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .build();

  /** Only double quotes can escape these, and readers disagree on which of them end a line. */
  private static final Pattern UNSEEN = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}&&[^\\n]]");

  /** What another program's YAML reader might take for a boolean, a number, a date or null. */
  private static final Pattern LIKE_ANOTHER_TYPE =
      Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null|[^\\p{L}]\\S*");

  private YamlLayout() {
    super(SETTINGS);
  }

  static String write(JsonNode suite) {
    return new Dump(SETTINGS, new YamlLayout())
        .dumpToString(Json.OWN.treeToValue(suite, Object.class));
  }

  @Override
  protected Node representScalar(Tag tag, String value, ScalarStyle style) {
    boolean needsQuotes =
        tag.equals(Tag.STR)
            && (UNSEEN.matcher(value).find() || LIKE_ANOTHER_TYPE.matcher(value).matches());
    return super.representScalar(tag, value, needsQuotes ? ScalarStyle.DOUBLE_QUOTED : style);
  }
}
