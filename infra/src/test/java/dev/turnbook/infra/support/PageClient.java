package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls pages as a signed-in browser would, where a test needs no real one. */
public record PageClient(URI url, String cookie, String csrf) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"");

  public static PageClient signedOut(Api api) {
    return new PageClient(api.url(), "none=none", "");
  }

  public static PageClient signedIn(Api api) {
    return after(api, signedOut(api).post("/app/sign-in", "key", api.key()));
  }

  /** With the cookie that an answer set. */
  public static PageClient after(Api api, Api.Reply signIn) {
    String cookie = signIn.header("Set-Cookie").replaceAll(";.*", "");
    Matcher token = CSRF.matcher(new PageClient(api.url(), cookie, "").get("/app/none").text());
    assertThat(token.find()).as("signed in").isTrue();
    return new PageClient(api.url(), cookie, token.group(1));
  }

  public Api.Reply get(String path) {
    return send(request(path));
  }

  /** Fields are names and values in turn. */
  public Api.Reply post(String path, String... fields) {
    StringBuilder form = new StringBuilder("csrf=" + csrf);
    for (int i = 0; i < fields.length; i += 2) {
      form.append('&').append(fields[i]).append('=').append(Api.escape(fields[i + 1]));
    }
    return send(
        request(path)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form.toString())));
  }

  public HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(url.resolve(path)).header("Cookie", cookie);
  }

  public static Api.Reply send(HttpRequest.Builder request) {
    HttpResponse<byte[]> response =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    return new Api.Reply(response.statusCode(), response.headers(), response.body());
  }
}
