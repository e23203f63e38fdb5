package rules

// CombatRules are all variants, since the figures of combat are in the definitions and the damage table.
type CombatRules struct {
	CombatVariants
}
