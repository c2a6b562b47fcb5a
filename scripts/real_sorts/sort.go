package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
)

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		cards := []rune(input.Text())
		slices.SortFunc(cards, func(a, b rune) int {
			return (strings.IndexRune("RPS", a)-strings.IndexRune("RPS", b)+4)%3 - 1
		})
		fmt.Println(string(cards))
	}
}
