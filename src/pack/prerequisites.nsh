; Tests for prerequisites, and runs their installers. nsis.c writes the calls.

Var Needed
Var IsMet
Var Minimum

; Clears $IsMet unless $0 is there and is at least $Minimum. A number from the registry arrives as its digits.
Function TestValue
  StrCpy $1 $0 1
  ${IfThen} $1 == v ${|} StrCpy $0 $0 "" 1 ${|}
  ${If} $0 == ""
    StrCpy $IsMet 0
  ${ElseIf} $Minimum != ""
    ${VersionCompare} $0 $Minimum $1
    ${IfThen} $1 == 2 ${|} StrCpy $IsMet 0 ${|}
  ${EndIf}
FunctionEnd

; The same for the file $0, as a program of $1 bits sees it.
Function TestFile
  StrCpy $2 "$WINDIR\System32"
  StrCpy $3 $PROGRAMFILES32
  ${If} $1 == 64
    StrCpy $3 $PROGRAMFILES64
    !if ${BITS} == 32
      StrCpy $2 "$WINDIR\Sysnative"
    !endif
  ${ElseIf} ${RunningX64}
    StrCpy $2 "$WINDIR\SysWOW64"
  ${EndIf}
  ${WordReplace} $0 "%SYSTEM%" $2 + $0
  ${WordReplace} $0 "%PROGRAMFILES%" $3 + $0
  ExpandEnvStrings $0 $0
  ${IfNot} ${FileExists} $0
    StrCpy $IsMet 0
  ${ElseIf} $Minimum != ""
    ${GetFileVersion} $0 $0
    Call TestValue
  ${EndIf}
FunctionEnd

; Runs the command $0. 1638 means that a newer one is there; 3010 and 1641 that a restart is due.
Function RunPrerequisite
  DetailPrint "Installing $Needed"
  ClearErrors
  ExecWait $0 $1
  ${If} ${Errors}
    !insertmacro Stop ${EXIT_PREREQUISITE} "The installer of $Needed could not start. It may need an administrator."
  ${ElseIf} $1 == 3010
  ${OrIf} $1 == 1641
    SetRebootFlag true
  ${ElseIf} $1 != 0
  ${AndIf} $1 != 1638
    !insertmacro Stop ${EXIT_PREREQUISITE} "$Needed could not be installed (code $1), so the game was not either."
  ${EndIf}
FunctionEnd

Function ShowLink
  MessageBox MB_YESNO|MB_ICONEXCLAMATION "$GameName needs $Needed. Install it from$\n$\n$0$\n$\nand run this \
    setup again. Open that page now?" /SD IDNO IDNO +2
  ExecShell open $0
  SetErrorLevel ${EXIT_PREREQUISITE}
  Quit
FunctionEnd
