package dev.turnbook.webapp.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import org.springframework.web.util.HtmlUtils;

/** What a page says, for tests without a browser. */
final class PageText {
  private PageText() {}

  /** The words of a page's main part, with one space between them. */
  static String of(Api.Reply page) {
    assertThat(page.status()).isEqualTo(200);
    return of(page.text().substring(page.text().indexOf("<main")));
  }

  static String of(String html) {
    return HtmlUtils.htmlUnescape(
            html.replaceAll("</?(bdi|a)\\b[^>]*>", "").replaceAll("<[^>]*>", " "))
        .replaceAll("\\s+", " ");
  }
}
