import { keepUpdating, refreshRegions } from "./live.js";

keepUpdating(refreshRegions);
