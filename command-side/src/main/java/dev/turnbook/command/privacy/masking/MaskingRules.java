package dev.turnbook.command.privacy.masking;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;

/**
 * What a workspace masks.
 *
 * @param phoneRegions the countries whose numbers are found without a country code
 */
record MaskingRules(List<SensitiveKind> detect, List<String> phoneRegions, List<Named> patterns) {
  static final MaskingRules OFF = new MaskingRules(List.of(), List.of("US"), List.of());

  private static final int MAX_REGIONS = 10;
  private static final int MAX_PATTERNS = 20;

  record Named(String name, String regex) {}

  static MaskingRules parse(JsonBody body) {
    List<String> regions =
        body.has("phoneRegions")
            ? body.texts("phoneRegions").stream().distinct().toList()
            : OFF.phoneRegions;
    if (regions.size() > MAX_REGIONS) {
      throw Refusal.invalid("phoneRegions holds more than " + MAX_REGIONS + " countries");
    }
    for (String region : regions) {
      if (!PhoneNumbers.knows(region)) {
        throw Refusal.invalid(
            "phoneRegions must hold country codes such as US or DE, not " + Refusal.quote(region));
      }
    }
    List<Named> patterns =
        body.objects("patterns", "name", "regex").stream()
            .map(pattern -> new Named(pattern.text("name"), pattern.text("regex")))
            .toList();
    if (patterns.size() > MAX_PATTERNS) {
      throw Refusal.invalid("patterns holds more than " + MAX_PATTERNS + " patterns");
    }
    return new MaskingRules(
        body.texts("detect").stream().map(SensitiveKind::named).distinct().toList(),
        regions,
        patterns);
  }

  boolean masksNothing() {
    return detect.isEmpty() && patterns.isEmpty();
  }
}
