package dev.turnbook.api.mcp;

import java.util.List;

/** Tools that belong together. */
interface Toolset {
  List<Tool> tools();
}
