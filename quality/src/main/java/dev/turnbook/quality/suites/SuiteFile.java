package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A suite as a file holds it: without ids of its own, so that it loads into any workspace. */
public record SuiteFile(String name, List<FiledCase> cases) implements Disclosing {
  /**
   * A case of a file.
   *
   * @param copiedFrom the conversation whose words its script holds
   */
  public record FiledCase(
      String name,
      @JsonUnwrapped CaseDefinition definition,
      @JsonIgnore @Nullable String copiedFrom) {}

  /** A case without a name gets the same one at every reading. */
  public static SuiteFile read(byte[] json) {
    JsonBody body = JsonBody.parse(json, "name", "cases");
    String name = Names.read(body, "name");
    if (!body.has("cases") || body.value("cases").size() > Suites.MAX_CASES) {
      throw Refusal.invalid("cases must list at most %d cases".formatted(Suites.MAX_CASES));
    }
    List<CaseRequest> requests =
        body.objects("cases", CaseRequest.FIELDS).stream().map(CaseRequest::read).toList();
    Set<String> taken = new HashSet<>();
    for (CaseRequest request : requests) {
      if (request.name() != null && !taken.add(request.name())) {
        throw Refusal.invalid("Two cases have the name " + Refusal.quote(request.name()));
      }
    }
    List<FiledCase> cases = new ArrayList<>();
    for (CaseRequest request : requests) {
      String caseName =
          request.name() != null ? request.name() : Names.madeFor(request.definition(), taken);
      taken.add(caseName);
      cases.add(new FiledCase(caseName, request.definition(), null));
    }
    return new SuiteFile(name, cases);
  }

  @Override
  public void disclose(Disclosure disclosure) {
    cases.stream()
        .flatMap(each -> Stream.of(each.copiedFrom(), each.definition().conversationId()))
        .filter(Objects::nonNull)
        .forEach(disclosure::conversation);
  }
}
