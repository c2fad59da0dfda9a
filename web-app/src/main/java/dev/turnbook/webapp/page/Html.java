package dev.turnbook.webapp.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * Answers with a page. Templates are compiled with the jar, and escape every value for its place.
 */
public final class Html {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private Html() {}

  public static ResponseEntity<byte[]> page(String template, Record model) {
    return page(200, template, model);
  }

  /** Browsers keep no copy, which would outlast signing out and erasure. */
  public static ResponseEntity<byte[]> page(int status, String template, Record model) {
    var html = new StringOutput();
    TEMPLATES.render(template + ".jte", model, html);
    return ResponseEntity.status(status)
        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
        .cacheControl(CacheControl.noStore())
        .body(html.toString().getBytes(UTF_8));
  }

  public static ResponseEntity<byte[]> redirect(String path) {
    return redirecting(path).build();
  }

  static ResponseEntity.BodyBuilder redirecting(String path) {
    return ResponseEntity.status(HttpStatus.SEE_OTHER).header(HttpHeaders.LOCATION, path);
  }
}
