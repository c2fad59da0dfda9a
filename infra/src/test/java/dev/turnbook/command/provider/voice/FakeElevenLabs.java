package dev.turnbook.command.provider.voice;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.json.Json;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.Endpoint;
import jakarta.websocket.EndpointConfig;
import jakarta.websocket.Session;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpointConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.tomcat.websocket.server.WsSci;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;

/** ElevenLabs' conversation routes and monitoring WebSocket, on loopback. */
final class FakeElevenLabs implements AutoCloseable {
  static final String KEY = "key-of-the-provider";

  /** The status of each call, in the list's order. A page has two. */
  final Map<String, String> calls = Collections.synchronizedMap(new LinkedHashMap<>());

  /** Given to the next requests instead of their answers. */
  final Queue<Integer> refusals = new ConcurrentLinkedQueue<>();

  final BlockingQueue<Session> sockets = new LinkedBlockingQueue<>();
  final List<String> requests = new CopyOnWriteArrayList<>();
  volatile boolean loops;

  /** Further fields of a conversation, each followed by a comma. */
  volatile String moreFields = "";

  private final Random random = new Random(1);
  private final WebServer server;

  FakeElevenLabs() {
    var factory = new TomcatServletWebServerFactory(0);
    factory.setAddress(InetAddress.getLoopbackAddress());
    factory.addContextCustomizers(
        context -> context.addServletContainerInitializer(new WsSci(), null));
    server =
        factory.getWebServer(
            context -> context.addServlet("routes", new Routes()).addMapping("/*"));
    server.start();
  }

  String host() {
    return "127.0.0.1:" + server.getPort();
  }

  @Override
  public void close() {
    server.stop();
    server.destroy();
  }

  private String page(HttpServletRequest request) {
    int from =
        Integer.parseInt(requireNonNullElse(request.getParameter("cursor"), "at+0").substring(3));
    boolean more = loops || from + 2 < calls.size();
    return Json.OWN.writeValueAsString(
        Map.of(
            "conversations",
            calls.keySet().stream()
                .skip(from)
                .limit(2)
                .map(id -> Map.of("conversation_id", id, "start_time_unix_secs", Samples.START))
                .toList(),
            "has_more",
            more,
            "next_cursor",
            "at+" + (loops ? 0 : from + 2)));
  }

  private final class Routes extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      requests.add(request.getRequestURI() + '?' + request.getQueryString());
      String[] path = request.getRequestURI().split("/", -1);
      Integer refusal = refusals.poll();
      if (refusal != null) {
        response.setStatus(refusal);
        response.setHeader("Retry-After", "0");
        response.setHeader("Location", "/elsewhere");
      } else if (!KEY.equals(request.getHeader("xi-api-key"))) {
        response.setStatus(401);
      } else if (path.length == 4) {
        response.getWriter().write(page(request));
      } else if (!calls.containsKey(path[4])) {
        response.setStatus(404);
      } else if (path.length == 5) {
        response
            .getWriter()
            .write(
                Samples.conversation(
                        path[4].replace("swapped", "stranger"), calls.get(path[4]), random)
                    .replaceFirst("\\{", "{" + moreFields));
      } else {
        upgrade(request, response);
      }
    }

    private void upgrade(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      var configurator =
          new ServerEndpointConfig.Configurator() {
            @Override
            public <T> T getEndpointInstance(Class<T> type) {
              return type.cast(new Monitoring());
            }
          };
      try {
        ((ServerContainer) getServletContext().getAttribute(ServerContainer.class.getName()))
            .upgradeHttpToWebSocket(
                request,
                response,
                ServerEndpointConfig.Builder.create(Monitoring.class, "/")
                    .configurator(configurator)
                    .build(),
                Map.of());
      } catch (DeploymentException e) {
        throw new IOException(e);
      }
    }
  }

  private final class Monitoring extends Endpoint {
    @Override
    public void onOpen(Session session, EndpointConfig config) {
      sockets.add(session);
    }
  }
}
