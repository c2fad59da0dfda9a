package dev.turnbook.application.privacy;

import dev.turnbook.application.alerts.ErasedFilters;
import dev.turnbook.application.alerts.JudgeFilters;
import dev.turnbook.command.privacy.erasure.Matches;
import java.util.List;

/**
 * All that is held on a person: chats and traces, and the alert rules and judges that name them.
 */
public record Findings(
    Selector selector,
    Matches matches,
    List<ErasedFilters.Naming> alertRules,
    List<JudgeFilters.Filtered> judges) {}
