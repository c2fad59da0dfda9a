package dev.turnbook.infra.call;

/** ElevenLabs' conversation routes and monitoring WebSocket, on loopback. */
final class FakeElevenLabs implements AutoCloseable {
  static final String KEY = "key-of-the-provider";

  /** The status of each call, in the list's order. A page has two. */
  final Map<String, String> calls = Collections.synchronizedMap(new LinkedHashMap<>());

  /** Given to the next requests instead of their answers. */
  final java.util.Queue<Integer> refusals = new java.util.concurrent.ConcurrentLinkedQueue<>();

  final java.util.concurrent.BlockingQueue<jakarta.websocket.Session> sockets = new java.util.concurrent.LinkedBlockingQueue<>();
  final List<String> requests = new CopyOnWriteArrayList<>();
  volatile boolean loops;
  private final Random random = new Random(1);
  private final org.springframework.boot.web.server.WebServer server;

  FakeElevenLabs() {
    var factory = new org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory(0);
    factory.setAddress(InetAddress.getLoopbackAddress());
    factory.addContextCustomizers(context -> context.addServletContainerInitializer(new org.apache.tomcat.websocket.server.WsSci(), null));
    server = factory.getWebServer(context -> context.addServlet("routes", new Routes()).addMapping("/*"));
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
    int from = Integer.parseInt(requireNonNullElse(request.getParameter("cursor"), "at+0").substring(3));
    boolean more = loops || from + 2 < calls.size();
    return Json.OWN.writeValueAsString(
        Map.of(
            "conversations", calls.keySet().stream().skip(from).limit(2).map(id -> Map.of("conversation_id", id, "start_time_unix_secs", Samples.START)).toList(),
            "has_more", more,
            "next_cursor", "at+" + (loops ? 0 : from + 2)));
  }

  private final class Routes extends jakarta.servlet.http.HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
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
        response.getWriter().write(Samples.conversation(path[4].replace("swapped", "stranger"), calls.get(path[4]), random));
      } else {
        upgrade(request, response);
      }
    }

    private void upgrade(HttpServletRequest request, HttpServletResponse response) throws IOException {
      var configurator =
          new jakarta.websocket.server.ServerEndpointConfig.Configurator() {
            @Override
            public <T> T getEndpointInstance(Class<T> type) {
              return type.cast(new Monitoring());
            }
          };
      try {
        ((jakarta.websocket.server.ServerContainer) getServletContext().getAttribute(ServerContainer.class.getName()))
            .upgradeHttpToWebSocket(request, response, ServerEndpointConfig.Builder.create(Monitoring.class, "/").configurator(configurator).build(), Map.of());
      } catch (jakarta.websocket.DeploymentException e) {
        throw new IOException(e);
      }
    }
  }

  private final class Monitoring extends jakarta.websocket.Endpoint {
    @Override
    public void onOpen(Session session, jakarta.websocket.EndpointConfig config) {
      sockets.add(session);
    }
  }
}
