package dev.turnbook.webapp.ask;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.ask.Questions;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.servlet.support.RequestContextUtils;

/** Tells the header that all of a conversation's pages share whether to offer "Ask". */
public final class AskTab {
  private AskTab() {}

  public static boolean isOffered(SignedInSession visit) {
    var request = (ServletRequestAttributes) RequestContextHolder.currentRequestAttributes();
    return !requireNonNull(RequestContextUtils.findWebApplicationContext(request.getRequest()))
        .getBean(Questions.class)
        .connections(visit.workspace())
        .isEmpty();
  }
}
