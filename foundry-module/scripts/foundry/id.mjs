export const MODULE_ID = "fight-or-flight";
