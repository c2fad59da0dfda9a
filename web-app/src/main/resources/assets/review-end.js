// The end of a queue has no keys but those of its links.
import { useKeys } from "./keys.js";

useKeys({});
