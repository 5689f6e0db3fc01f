import { render } from "preact";
import "./theme.css";
import { rehearse, restoreRemembered } from "./state/intake.ts";
import { App } from "./views/shell/App.tsx";

restoreRemembered();
rehearse();
render(<App />, document.getElementById("app") ?? document.body);
