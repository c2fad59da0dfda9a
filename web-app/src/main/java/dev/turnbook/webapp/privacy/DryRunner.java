package dev.turnbook.webapp.privacy;

import dev.turnbook.application.alerts.AlertRule;
import dev.turnbook.application.alerts.ErasedFilters;
import dev.turnbook.application.alerts.JudgeFilters;
import dev.turnbook.application.privacy.Findings;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.command.privacy.erasure.Matches;
import dev.turnbook.command.privacy.erasure.SubjectContent;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** Makes a {@link DryRun} of findings. */
@Component
record DryRunner(SubjectContent content, ErasureStore erasures, ReadModel readModel) {
  private static final int MAX_LISTED = 500;

  DryRun of(Findings findings) {
    Matches matches = findings.matches();
    List<String> known = content.known(matches);
    List<String> live = known.stream().filter(id -> !isErased(id)).toList();
    List<AlertRule> rules = findings.alertRules().stream().map(ErasedFilters.Naming::rule).toList();
    return new DryRun(
        live.stream()
            .limit(MAX_LISTED)
            .map(this::chat)
            .sorted(Comparator.comparing(DryRun.Chat::chatId))
            .toList(),
        live.size(),
        known.size() - live.size(),
        !known.containsAll(matches.selection().conversations()),
        matches.strayTraces().size(),
        rules.stream().map(AlertRule::name).toList(),
        findings.judges().stream().map(JudgeFilters.Filtered::name).toList(),
        Sha256.hex(
            Json.OWN.writeValueAsBytes(
                List.of(
                    matches.conversations(),
                    live,
                    matches.strayTraces(),
                    rules.stream().map(AlertRule::id).toList(),
                    findings.judges().stream().map(JudgeFilters.Filtered::id).toList()))));
  }

  private boolean isErased(String id) {
    return erasures.latest(id).filter(erasure -> erasure.liftedAt() == null).isPresent();
  }

  private DryRun.Chat chat(String id) {
    return new DryRun.Chat(
        id,
        content.chatId(id).orElse("Chat without an id"),
        readModel.read(
            rows -> rows.header(id).filter(header -> header.source() != null).isPresent()));
  }
}
