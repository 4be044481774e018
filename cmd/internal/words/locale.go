package words

import (
	"cmp"
	"os"
	"strings"
)

// OfLocale returns the language that the user's settings ask for.
func OfLocale() Language {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale())
	language, _ := Named(locale)
	return language
}

// Named returns the language of a name such as ko, ko-KR or en_US.UTF-8. For any other language
// it returns English and false.
func Named(name string) (language Language, isKnown bool) {
	code := strings.ToLower(name)
	if end := strings.IndexAny(code, "_-.@"); end >= 0 {
		code = code[:end]
	}
	if code == "ko" {
		return Korean, true
	}
	return English, code == "en"
}
