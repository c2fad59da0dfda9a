package dev.turnbook.webapp.suites;

import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.regex.Pattern;

/**
 * The chat or issue from which someone came to a case. A chat's address holds its review queue.
 *
 * @param address empty without one
 */
public record WayBack(String address) {
  static final String FIELD = "back";

  private static final Pattern OWN_PAGE =
      Pattern.compile("/app/(conversations|issues)/[\\w-]+(\\?[\\w%&=+.*-]{0,3000})?");

  /** Passes over any other address. */
  static WayBack of(PageQuery query) {
    String address = query.get(FIELD);
    return new WayBack(OWN_PAGE.matcher(address).matches() ? address : "");
  }

  public boolean exists() {
    return !address.isEmpty();
  }

  public String label() {
    return address.startsWith(Links.ISSUES) ? "Back to the issue" : "Back to the chat";
  }

  /** The path, from which this way still leads back. */
  public String keptOn(String path) {
    return query().on(path);
  }

  PageQuery query() {
    return PageQuery.NONE.with(FIELD, address);
  }

  String or(String other) {
    return exists() ? address : other;
  }
}
