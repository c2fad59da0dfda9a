package dev.turnbook.api.http;

import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/** Gives a body's memory back when its request leaves a thread for the last time. */
final class BodyReleaseValve extends ValveBase {
  BodyReleaseValve() {
    super(/* asyncSupported= */ true);
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    try {
      getNext().invoke(request, response);
    } finally {
      if (!request.isAsyncStarted()) {
        BodyGate.release(request);
      }
    }
  }
}
