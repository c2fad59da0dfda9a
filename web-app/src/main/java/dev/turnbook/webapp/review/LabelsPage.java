package dev.turnbook.webapp.review;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Doubles;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Lets an admin add, change and remove the workspace's label sets. */
@RestController
public record LabelsPage(LabelSets labels) {
  private static final String PATH = Links.ROOT + "/settings/labels";
  private static final Map<String, String> FIELDS = Map.of("name", "Name", "choices", "Choices");

  /** A line's label, and the value after its last equals sign. */
  private static final Pattern WITH_VALUE = Pattern.compile("(.*)=([^=]*)");

  /**
   * What the page shows.
   *
   * @param typed the fields of the one form that was refused, where {@code was} names its set
   */
  public record Model(
      SignedInSession visit, LabelSets.InForce inForce, PageQuery typed, @Nullable String error) {
    /** The fields of each set's form, and last those of the form for a new set. */
    public List<PageQuery> forms() {
      List<PageQuery> forms = new ArrayList<>();
      inForce.sets().forEach(set -> forms.add(fieldsOf(set)));
      forms.add(PageQuery.NONE);
      forms.replaceAll(form -> form.get("was").equals(typed.get("was")) ? typed : form);
      return forms;
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> show(SignedInSession visit, Draft draft) {
    return page(200, visit, draft.orEmpty(), null);
  }

  @PostMapping(PATH)
  @KeepsTyped({"was", "name", "choices"})
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> save(SignedInSession visit, RawParameters raw) {
    PageQuery form = PageQuery.of(raw);
    try {
      LabelSet set = read(form);
      labels.change(visit.caller(), sets -> replaced(sets, form.get("was"), set));
      return Notices.done(PATH, "The label set %s was saved.".formatted(set.name()));
    } catch (Refusal refusal) {
      return page(refusal.reason().status(), visit, form, FieldLabels.explain(refusal, FIELDS));
    }
  }

  @PostMapping(PATH + "/remove")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> remove(SignedInSession visit, RawParameters raw) {
    String name = raw.text("was").orElse("");
    labels.change(
        visit.caller(), sets -> sets.stream().filter(set -> !set.name().equals(name)).toList());
    return Notices.done(
        PATH, "The label set %s was removed. The scores given with it stay.".formatted(name));
  }

  /** Puts a set in the place of the one with a name, or else at the end. */
  private static List<LabelSet> replaced(List<LabelSet> sets, String name, LabelSet set) {
    List<LabelSet> changed = new ArrayList<>(sets);
    int index = Iterables.indexOf(sets, each -> each.name().equals(name));
    if (index < 0) {
      changed.add(set);
    } else {
      changed.set(index, set);
    }
    return changed;
  }

  private static LabelSet read(PageQuery form) {
    ObjectNode body = Json.OWN.createObjectNode().put("name", form.get("name").strip());
    ArrayNode choices = body.putArray("choices");
    for (String line : form.get("choices").lines().filter(each -> !each.isBlank()).toList()) {
      Matcher parts = WITH_VALUE.matcher(line);
      ObjectNode choice =
          choices.addObject().put("label", (parts.matches() ? parts.group(1) : line).strip());
      if (parts.matches() && !parts.group(2).isBlank()) {
        Double value = Doubles.tryParse(parts.group(2).strip());
        if (value == null || !Double.isFinite(value)) {
          throw Refusal.invalid("choices needs a number after = in " + Refusal.quote(line));
        }
        choice.put("value", value);
      }
    }
    return LabelSet.read(JsonBody.parse(Json.OWN.writeValueAsBytes(body), "name", "choices"));
  }

  private static PageQuery fieldsOf(LabelSet set) {
    return PageQuery.NONE
        .with("was", set.name())
        .with("name", set.name())
        .with(
            "choices",
            set.choices().stream().map(LabelsPage::line).collect(Collectors.joining("\n")));
  }

  /** A label that holds an equals sign ends in another, so that it reads back whole. */
  private static String line(LabelSet.Choice choice) {
    Double value = choice.value();
    if (value == null) {
      return choice.label() + (choice.label().contains("=") ? " =" : "");
    }
    return choice.label() + " = " + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private ResponseEntity<byte[]> page(
      int status, SignedInSession visit, PageQuery typed, @Nullable String error) {
    return Html.page(
        status, "review/labels", new Model(visit, labels.of(visit.workspace()), typed, error));
  }
}
