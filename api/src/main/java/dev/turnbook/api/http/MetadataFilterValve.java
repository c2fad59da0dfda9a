package dev.turnbook.api.http;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/**
 * Rewrites {@code metadata=plan=gold} in a query to {@code metadata.plan=gold}, so that routes and
 * the access log know one spelling. Generated clients send the first, since OpenAPI cannot describe
 * a parameter whose name the caller chooses.
 */
final class MetadataFilterValve extends ValveBase {
  static final String PARAMETER = "metadata";

  /** The query is still percent-encoded here. */
  private static final Pattern UP_TO_VALUE =
      Pattern.compile("(?<![^&])" + PARAMETER + "=([^&]*?)(?:=|%3[Dd])");

  MetadataFilterValve() {
    super(/* asyncSupported= */ true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    String query = request.getQueryString();
    if (query != null && query.contains(PARAMETER + '=') && !TomcatRequests.isForWebApp(request)) {
      String dotted = UP_TO_VALUE.matcher(query).replaceAll(PARAMETER + ".$1=");
      request.getCoyoteRequest().queryString().setString(dotted);
    }
    getNext().invoke(request, response);
  }
}
