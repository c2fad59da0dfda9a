package dev.turnbook.application.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bundles whose hashes and seal hold, whatever is in them. */
class OddBundlesTest {
  private static final String IMPORT =
      "'transcript':{'messages':{'id':1,'hash':'','content':'%s'}}";

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();

  @Test
  void aTranscriptMayHoldANumberOfAnySize() throws IOException {
    check("transcript-imported", IMPORT.formatted("[{\\'parts\\':[{\\'n\\':1e9999999999}]}]"));
    assertThat(out.toString()).startsWith("Intact").contains("{\"n\":1e9999999999}");
  }

  @Test
  void contentThatCannotBeReadIsNotCalledIntact() {
    assertThatThrownBy(() -> check("transcript-imported", IMPORT.formatted("[{")))
        .isInstanceOf(OperatorError.class)
        .hasMessageContaining("cannot be read");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void anEventThatLacksItsTraceOrPayloadsIsNoEvent() {
    String noTrace = "'trace':{'spans':1,'hasWords':true,'hadWords':true}";
    assertThatThrownBy(() -> check("trace-restated", noTrace)).isInstanceOf(Finding.Broken.class);
    assertThatThrownBy(() -> check("payloads-redacted", "'reason':'TRACE_EXPIRED'"))
        .isInstanceOf(Finding.Broken.class);
  }

  private void check(String type, String fields) throws IOException {
    String events =
        "[{'type':'%s','json':{'stamp':{'conversation':'c','actor':{'name':'n'}},%s}}]"
            .formatted(type, fields);
    String bundle = BundlesTarget.bundle(Json.OWN.readTree(events.replace('\'', '"')));
    BundleCheck.run(
        Files.writeString(folder.resolve("bundle"), bundle), null, new PrintWriter(out));
  }
}
