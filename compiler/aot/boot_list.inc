// What the boot image holds: on each line a class, then its methods that get code. Made by scripts/boot_list.py.
R"list(
java/io/BufferedInputStream <init> close fill getBufIfOpen getInIfOpen read read1
java/io/BufferedOutputStream <init> flush flushBuffer write
java/io/BufferedReader <init> close ensureOpen fill readLine
java/io/BufferedWriter <init> ensureOpen flush flushBuffer min newLine write
java/io/ByteArrayInputStream <init> available close read
java/io/ByteArrayOutputStream <init> ensureCapacity toByteArray toString write
java/io/DataInputStream <init> readByte readFully readInt readShort readUTF readUnsignedByte readUnsignedShort
java/io/DataOutputStream <init> incCount
java/io/DefaultFileSystem getFileSystem
java/io/File <clinit> <init> canRead compareTo equals exists getAbsolutePath getCanonicalFile getCanonicalPath getName getPath getPrefixLength hashCode isDirectory isInvalid
java/io/FileCleanable <clinit> <init> register
java/io/FileDescriptor <clinit> <init> attach close closeAll registerCleanup set unregisterCleanup valid
java/io/FileDescriptor$1 <init> close get getAppend getHandle set setAppend
java/io/FileInputStream <clinit> <init> available close open read
java/io/FileInputStream$1 <init> close
java/io/FileOutputStream <clinit> <init> close open write
java/io/FileOutputStream$1 <init> close
java/io/FileSystem <clinit> <init> getBooleanProperty
java/io/FilterInputStream <init> available close read
java/io/FilterOutputStream <init> close
java/io/IOException <init>
java/io/InputStream <init> read readNBytes
java/io/InputStreamReader <init> close read
java/io/ObjectInputStream <clinit>
java/io/ObjectOutputStream <clinit>
java/io/ObjectStreamField <init>
java/io/OutputStream <init> flush
java/io/OutputStreamWriter <init> flush flushBuffer write
java/io/PrintStream <init> ensureOpen flush print println requireNonNull write writeln
java/io/PrintWriter <init> ensureOpen flush
java/io/RandomAccessFile <clinit> <init> open read readFully seek
java/io/RandomAccessFile$2 <init>
java/io/Reader <init>
java/io/UnixFileSystem <clinit> <init> canonicalize compare fromURIPath getPathSeparator getSeparator hasBooleanAttributes hashCode isAbsolute isInvalid normalize prefixLength resolve
java/io/Writer <init> write
java/lang/AbstractStringBuilder <init> append appendChars charAt checkRange checkRangeSIOOBE ensureCapacityInternal getBytes getChars getCoder inflate isLatin1 newCapacity putStringAt setLength
java/lang/Boolean booleanValue equals getBoolean parseBoolean toString valueOf
java/lang/Character charCount charValue codePointAt digit getType isDigit isHighSurrogate isJavaIdentifierPart isJavaIdentifierStart isLetter isLetterOrDigit isSurrogate isUpperCase isWhitespace toLowerCase toUpperCase valueOf
java/lang/CharacterData of
java/lang/CharacterData00 getProperties getType
java/lang/CharacterDataLatin1 digit getProperties getPropertiesEx getType isDigit isJavaIdentifierPart isJavaIdentifierStart isUpperCase isWhitespace toLowerCase toUpperCase toUpperCaseEx
java/lang/Class addAll annotationData arrayContentsEq asSubclass casAnnotationType cast componentType copyConstructors copyFields copyMethods createAnnotationData descriptorString desiredAssertionStatus enumConstantDirectory forName getAnnotation getCanonicalName getCanonicalName0 getClassLoader getComponentType getConstructor getConstructor0 getDeclaredConstructor getDeclaredConstructors getDeclaredField getDeclaredFields getDeclaredMethod getDeclaredMethods getDeclaredPublicMethods getDeclaringClass getEnclosingClass getEnclosingMethodInfo getEnumConstantsShared getFactory getFields getGenericInfo getGenericSuperclass getInterfaces getMethod getMethod0 getMethods getMethodsRecursive getName getPackageName getPermittedSubclasses getProtectionDomain getRecordComponents getReflectionFactory getResourceAsStream getSimpleBinaryName getSimpleName getSimpleName0 getTypeName getTypeParameters hasEnclosingMethodInfo isAnnotation isAnonymousClass isEnum isLocalClass isLocalOrAnonymousClass isRecord isSealed isTopLevelClass methodToString newInstance newReflectionData privateGetDeclaredConstructors privateGetDeclaredFields privateGetDeclaredMethods privateGetPublicFields privateGetPublicMethods protectionDomain reflectionData resolveName searchFields searchMethods toString
java/lang/Class$1 <init> run
java/lang/Class$3 <init> run
java/lang/Class$AnnotationData <init>
java/lang/Class$Atomic casAnnotationData casAnnotationType casReflectionData
java/lang/Class$ReflectionData <init>
java/lang/ClassLoader <init> checkCerts checkCreateClassLoader checkName createOrGetClassLoaderValueMap defineClass defineClassSourceLocation definePackage findBootstrapClassOrNull findLoadedClass findNative getBuiltinAppClassLoader getBuiltinPlatformClassLoader getClassLoader getClassLoadingLock getName getNamedPackage getParent getPlatformClassLoader getResource getResourceAsStream getResources getSystemClassLoader initSystemClassLoader loadClass loadLibrary nameAndId postDefineClass preDefineClass registerAsParallelCapable trySetObjectField
java/lang/ClassLoader$ParallelLoaders isRegistered register
java/lang/ClassNotFoundException <clinit> <init>
java/lang/ClassValue <init> castEntry get getCacheCarefully getFromBackup getFromHashMap getMap initializeMap makeEntry match version
java/lang/ClassValue$ClassValueMap <init> addToCache checkCacheLoad finishEntry getCache overwrittenEntry placeInCache probeBackupLocations probeHomeLocation sizeCache startEntry
java/lang/ClassValue$Entry <init> assertNotPromise isPromise value version
java/lang/ClassValue$Identity <init>
java/lang/ClassValue$Version <init> promise
java/lang/CompoundEnumeration <init> hasMoreElements next nextElement
java/lang/Double <init> compare doubleToLongBits doubleValue isInfinite isNaN parseDouble toString valueOf
java/lang/Enum <init> compareTo equals getDeclaringClass hashCode name ordinal toString valueOf
java/lang/Error <init>
java/lang/Exception <init>
java/lang/Float <init> floatValue isNaN valueOf
java/lang/IllegalArgumentException <init>
java/lang/Integer <init> compare compareTo equals formatUnsignedInt getChars getInteger hashCode highestOneBit intValue longValue numberOfLeadingZeros parseInt stringSize toHexString toString toUnsignedString0 valueOf
java/lang/InterruptedException <init>
java/lang/Iterable forEach
java/lang/LinkageError <init>
java/lang/Long <init> compare formatUnsignedLong0 getChars hashCode longValue signum stringSize toHexString toString toUnsignedString0 valueOf
java/lang/Math abs addExact floorDiv floorMod max min multiplyExact toIntExact
java/lang/Module <init> allows canRead canUse getCallerModule getClassLoader getResourceAsStream implAddExports implAddExportsOrOpens implAddOpens implAddReads implIsExportedOrOpen isExported isNamed isReflectivelyExportedOrOpen isStaticallyExportedOrOpen lambda$implAddExportsOrOpens$0
java/lang/ModuleLayer bindToLoader getServicesCatalog layers
java/lang/NamedPackage <init>
java/lang/NoSuchFieldException <init>
java/lang/NoSuchMethodException <init>
java/lang/Number <init>
java/lang/Object <init> equals
java/lang/Package <init>
java/lang/Package$VersionInfo <init> getInstance
java/lang/PublicMethods <init> merge toArray
java/lang/PublicMethods$Key <init> hashCode matches
java/lang/PublicMethods$MethodList <init> filter getMostSpecific length merge
java/lang/Record <init>
java/lang/ReflectiveOperationException <init>
java/lang/Runtime exit getRuntime loadLibrary0 version
java/lang/Runtime$Version <init> feature isSimpleNumber parse
java/lang/RuntimeException <init>
java/lang/RuntimePermission <init>
java/lang/Short reverseBytes valueOf
java/lang/Shutdown <clinit> exit halt runHooks shutdown
java/lang/Shutdown$Lock <init>
java/lang/String <init> charAt chars checkBoundsBeginEnd checkBoundsOffCount checkIndex codePointAt coder compareTo concat contains decodeASCII encode encodeUTF8 endsWith equals equalsIgnoreCase format getBytes getBytesNoRepl getBytesNoRepl1 getChars hashCode indexOf isASCII isEmpty isLatin1 lastIndexOf length matches newStringUTF8NoRepl rangeCheck regionMatches replace replaceAll split startsWith subSequence substring toCharArray toLowerCase toString toUpperCase trim valueOf
java/lang/StringBuffer <init> append setLength toString
java/lang/StringBuilder <init> append charAt getChars length setLength toString
java/lang/StringCoding implEncodeAsciiArray
java/lang/StringConcatHelper checkOverflow initialCoder mix newString prepend stringOf
java/lang/StringLatin1 canEncode charAt getChars hashCode indexOf lastIndexOf newString regionMatchesCI replace toChars toLowerCase toUpperCase trim
java/lang/StringLatin1$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/StringUTF16 charAt checkIndex compress getChar newBytesFor putCharSB
java/lang/StringUTF16$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/System allowSecurityManager checkKey createProperties exit getProperties getProperty getSecurityManager initPhase1 initPhase2 initPhase3 lineSeparator loadLibrary newPrintStream setJavaLangAccess
java/lang/System$2 <init> addEnableNativeAccess addExports addOpens addReads bindToLoader casAnnotationType classData createOrGetClassLoaderValueMap decodeASCII defineClass defineModule defineUnnamedModule encodeASCII findBootstrapClassOrNull getAnnotationType getBytesNoRepl getConstantPool getDeclaredPublicMethods getEnumConstantsShared getRawClassAnnotations getServicesCatalog join layers newStringUTF8NoRepl
java/lang/Terminator <clinit> setup
java/lang/Terminator$1 <init>
java/lang/Thread <init> checkAccess exit getContextClassLoader getId getState interrupt interrupted isAlive isInterrupted join run setContextClassLoader setDaemon setPriority start
java/lang/ThreadGroup <init> add addUnstarted checkAccess checkParentAccess getParent remove threadTerminated
java/lang/ThreadLocal <init> createMap get getMap initialValue isPresent nextHashCode set setInitialValue
java/lang/ThreadLocal$ThreadLocalMap <init> cleanSomeSlots getEntry getEntryAfterMiss nextIndex set
java/lang/ThreadLocal$ThreadLocalMap$Entry <init>
java/lang/Throwable <init> fillInStackTrace getCause getLocalizedMessage getMessage toString
java/lang/VersionProps <clinit> build init optional optionalOf parseVersionNumber parseVersionNumbers pre versionNumbers
java/lang/WeakPairMap computeIfAbsent containsKeyPair expungeStaleAssociations get lambda$computeIfAbsent$0 putIfAbsent
java/lang/WeakPairMap$Pair equals hashCode lookup weak
java/lang/WeakPairMap$Pair$Lookup <init> equals hashCode
java/lang/WeakPairMap$Pair$Weak <init> equals first hashCode second
java/lang/WeakPairMap$Pair$Weak$1 <init>
java/lang/WeakPairMap$WeakRefPeer <init>
java/lang/annotation/RetentionPolicy values
java/lang/invoke/BoundMethodHandle <init> bindArgumentI bindArgumentL editor fieldCount makeReinvoker rebind speciesDataFor speciesData_LLLLL tooComplex
java/lang/invoke/BoundMethodHandle$Specializer newSpeciesData
java/lang/invoke/BoundMethodHandle$Specializer$Factory chooseFieldName
java/lang/invoke/BoundMethodHandle$SpeciesData <init> deriveClassName deriveFieldTypes deriveTransformHelper deriveTransformHelperArguments deriveTypeString extendWith
java/lang/invoke/BoundMethodHandle$Species_L <init> copyWith copyWithExtendI copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LL <init> copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LLL <init> copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LLLL <init> make
java/lang/invoke/BoundMethodHandle$Species_LLLLL <init> make
java/lang/invoke/ClassSpecializer baseConstructorType classBCName className classSig findSpecies methodSig reflectConstructor
java/lang/invoke/ClassSpecializer$1 apply
java/lang/invoke/ClassSpecializer$Factory chooseFieldName emitIntConstant findFactories findFactory findGetter findGetters generateConcreteSpeciesCode generateConcreteSpeciesCodeFile linkCodeToSpeciesData linkSpeciesDataToCode loadSpecies makeNominalGetters typeLoadOp
java/lang/invoke/ClassSpecializer$Factory$1Var <init> emitFieldInsn emitVarInstruction fromTypes isInHeap lastOf nextIndex nextSlotIndex slotSize
java/lang/invoke/ClassSpecializer$SpeciesData <init> deriveSuperClass factory fieldCount getterFunction isResolved transformHelper transformHelperType
java/lang/invoke/DelegatingMethodHandle <init> chooseDelegatingForm internalMemberName makeReinvokerForm rebind whichKind
java/lang/invoke/DirectMethodHandle <init> afIndex allocateInstance constructorMethod createFunction ftypeKind getFieldKind getFunction getNamedFunction internalMemberName make makeAllocator makePreparedFieldLambdaForm makePreparedLambdaForm maybeCompile preparedFieldLambdaForm preparedLambdaForm rebind shouldBeInitialized
java/lang/invoke/DirectMethodHandle$Accessor <init>
java/lang/invoke/DirectMethodHandle$Constructor <init>
java/lang/invoke/DirectMethodHandle$Holder invokeSpecial invokeStatic newInvokeSpecial
java/lang/invoke/InvokerBytecodeGenerator <init> addMethod assertStaticType bogusMethod classData classDataValues classFilePrologue clinit emitArrayOp emitArrayStore emitAstoreInsn emitConst emitGuardWithCatch emitIconstInsn emitImplicitConversion emitLoadInsn emitPushArgument emitPushArguments emitReferenceCast emitReturn emitReturnInsn emitStaticInvoke emitStoreInsn emitStoreResult generateCustomizedCode generateCustomizedCodeBytes getInternalName isStaticallyInvocable isStaticallyInvocableType isStaticallyNameable loadInsnOpcode loadMethod lookupPregenerated maybeDump methodEpilogue methodPrologue refKindOpcode resolveFrom resolveInvokerMember setClassWriter storeInsnOpcode toByteArray
java/lang/invoke/InvokerBytecodeGenerator$ClassData <init>
java/lang/invoke/Invokers <init> basicInvoker getFunction invokeBasicMethod invokeHandleForm maybeCustomize methodHandleInvokeLinkerMethod setCachedInvoker
java/lang/invoke/LambdaForm <init> argument arguments arity compileToBytecode createFormsFor debugNames editor expressionCount fixResult forceInterpretation identityForm internArgument lambdaName methodType normalize parameter parameterType prepare returnType uncustomize useCount
java/lang/invoke/LambdaForm$BasicType basicType basicTypeSlots
java/lang/invoke/LambdaForm$Name <init> cloneWithIndex initIndex internArguments isParam newIndex replaceNames useCount withConstraint
java/lang/invoke/LambdaForm$NamedFunction <init> intrinsicName member methodType resolvedHandle returnType
java/lang/invoke/LambdaFormBuffer <init> changeName clearDuplicatesAndNulls endEdit growNames indexOf insertExpression insertName insertParameter lambdaForm nameArray noteDuplicate renameParameter replaceFunctions replaceName replaceParameterByCopy replaceParameterByNewExpression resultIndex setNames setResult startEdit
java/lang/invoke/LambdaFormEditor <init> addArgumentForm bindArgumentForm bindArgumentI bindArgumentL bindArgumentType buffer filterArgumentForm filterReturnForm foldArgumentsForm getInCache lambdaFormEditor makeArgumentCombinationForm newSpeciesData oldSpeciesData putInCache spreadArgumentsForm
java/lang/invoke/LambdaFormEditor$Transform <init> equals
java/lang/invoke/LambdaFormEditor$TransformKey <init> bval inRange of packedBytes withResult
java/lang/invoke/MemberName <init> asConstructor asSpecial changeReferenceKind checkForTypeAlias clone flagsMods getFieldType getInvocationType getMethodOrFieldType getMethodType getName getParameterTypes getReturnType init initResolved isCallerSensitive isConstructor isField isFinal isGetter isInvocable isMethod isPrivate isProtected isResolved isStatic isVarargs isVolatile testAllFlags testAnyFlags testFlags
java/lang/invoke/MemberName$Factory resolve resolveOrFail resolveOrNull
java/lang/invoke/MethodHandle <init> asSpreader asSpreaderChecks asType asTypeCached asTypeUncached bindArgumentL bindTo intrinsicName maybeCustomize setVarargs spreadArrayChecks type
java/lang/invoke/MethodHandleImpl computeValueConversions countNonNull createFunction getConstantHandle getFunction makeArrayElementAccessor makeCollector makeCollectorForm makeConstantHandle makeGuardWithCatch makeGuardWithCatchForm makeIntrinsic makePairwiseConvert makePairwiseConvertByEditor setCachedHandle unboxResultHandle valueConversion varargsArray
java/lang/invoke/MethodHandleImpl$ArrayAccess objectAccessor
java/lang/invoke/MethodHandleImpl$IntrinsicMethodHandle <init> getTarget intrinsicName
java/lang/invoke/MethodHandleNatives canBeCalledVirtual classData findMethodHandleType fixMethodType getCharType getVarHandleGuardMethodName isCallerSensitive linkMethod linkMethodImpl refKindHasReceiver refKindIsGetter varHandleOperationLinkerMethod
java/lang/invoke/MethodHandleStatics traceLambdaForm traceSpeciesType
java/lang/invoke/MethodHandles arrayConstructor arrayElementGetter arrayElementVarHandle basicInvoker byteArrayViewVarHandle catchException copyTypes dropArgumentChecks dropArguments dropArguments0 dropArgumentsToMatch foldArgumentChecks foldArguments identity insertArgumentPrimitive insertArguments insertArgumentsChecks lookup makeIdentity setCachedMethodHandle
java/lang/invoke/MethodHandles$Lookup <init> checkAccess checkField checkMethod checkMethodName checkSecurityManager checkSymbolicClass ensureInitialized findBoundCallerLookup findConstructor findGetter findStatic findStaticVarHandle findVarHandle findVirtual fixmods getDirectConstructor getDirectConstructorCommon getDirectField getDirectFieldCommon getDirectMethod getDirectMethodCommon getFieldVarHandle getFieldVarHandleCommon isClassAccessible lookupClassOrNull makeHiddenClassDefiner maybeBindCaller resolveOrFail resolveOrNull restrictProtectedReceiver
java/lang/invoke/MethodHandles$Lookup$ClassDefiner <init> defineClass
java/lang/invoke/MethodHandles$Lookup$ClassFile <init> newInstanceNoCheck
java/lang/invoke/MethodHandles$Lookup$ClassOption optionsToFlag
java/lang/invoke/MethodType <init> appendParameterTypes basicType canConvert changeReturnType checkPtypes checkSlotCount dropParameterTypes equals erase hashCode insertParameterTypes invokerType invokers isConvertibleTo leadingReferenceParameter listToArray makeImpl methodType parameterArray parameterList parameterSlotCount replaceParameterTypes toFieldDescriptorString toMethodDescriptorString toString
java/lang/invoke/MethodType$ConcurrentWeakInternSet add expungeStaleElements get
java/lang/invoke/MethodType$ConcurrentWeakInternSet$WeakEntry <init> hashCode
java/lang/invoke/MethodTypeForm <init> cachedLambdaForm cachedMethodHandle canonicalize canonicalizeAll findForm hasPrimitives setCachedLambdaForm setCachedMethodHandle
java/lang/invoke/SimpleMethodHandle <init> make
java/lang/invoke/VarForm getMemberName resolveMemberName
java/lang/invoke/VarHandle <init> accessModeTypeUncached checkExactAccessMode isDirect
java/lang/invoke/VarHandle$AccessDescriptor <init>
java/lang/invoke/VarHandle$AccessMode valueFromMethodName values
java/lang/invoke/VarHandle$AccessType accessModeType allocateParameters fillParameters values
java/lang/invoke/VarHandle$TypesAndInvokers <init>
java/lang/invoke/VarHandleByteArrayAsInts$ArrayHandle <init> accessModeTypeUncached get set withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsInts$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleByteArrayAsLongs$ArrayHandle <init> withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsLongs$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleGuards guard_LLL_Z
java/lang/invoke/VarHandleInts$FieldInstanceReadOnly <init>
java/lang/invoke/VarHandleInts$FieldInstanceReadWrite <init> compareAndSet
java/lang/invoke/VarHandleInts$FieldStaticReadOnly <init>
java/lang/invoke/VarHandleInts$FieldStaticReadWrite <init>
java/lang/invoke/VarHandleLongs$FieldInstanceReadOnly <init>
java/lang/invoke/VarHandleLongs$FieldInstanceReadWrite <init>
java/lang/invoke/VarHandleReferences$Array runtimeTypeCheck setVolatile
java/lang/invoke/VarHandleReferences$FieldInstanceReadOnly <init>
java/lang/invoke/VarHandleReferences$FieldInstanceReadWrite <init> compareAndSet set
java/lang/invoke/VarHandles byteArrayViewHandle makeArrayElementHandle makeFieldHandle maybeAdapt
java/lang/module/ModuleDescriptor <init> isAutomatic isOpen modsHashCode name newModule packages provides uses version
java/lang/module/ModuleDescriptor$Builder <init> build exports packages
java/lang/module/ModuleDescriptor$Exports <init> hashCode
java/lang/module/ModuleDescriptor$Requires <init> hashCode
java/lang/ref/Cleaner <init> create register
java/lang/ref/Cleaner$1 apply
java/lang/ref/PhantomReference <init>
java/lang/ref/Reference <clinit> <init> clear enqueueFromPending get processPendingReferences refersTo refersToImpl
java/lang/ref/Reference$1 <init>
java/lang/ref/Reference$ReferenceHandler <clinit> <init> ensureClassInitialized run
java/lang/ref/ReferenceQueue <init> enqueue poll reallyPoll remove
java/lang/ref/ReferenceQueue$Lock <init>
java/lang/ref/SoftReference <init> get
java/lang/ref/WeakReference <init>
java/lang/reflect/AccessibleObject <init> checkAccess checkCanSetAccessible checkPermission isAccessChecked isAnnotationPresent slowVerifyAccess verifyAccess
java/lang/reflect/AnnotatedElement isAnnotationPresent
java/lang/reflect/Array newInstance
java/lang/reflect/Constructor <init> acquireConstructorAccessor checkCanSetAccessible copy getDeclaringClass getExceptionTypes getModifiers getParameterTypes getRoot getSharedParameterTypes newInstance newInstanceWithCaller setAccessible setConstructorAccessor
java/lang/reflect/Executable <init> declaredAnnotations getAnnotation getGenericParameterTypes isSynthetic isVarArgs printModifiersIfNonzero sharedGetParameterAnnotations sharedToString
java/lang/reflect/Field <init> acquireFieldAccessor checkCanSetAccessible copy declaredAnnotations get getAnnotation getDeclaringClass getFactory getFieldAccessor getGenericInfo getGenericType getModifiers getName getRoot getType hashCode set setAccessible setFieldAccessor
java/lang/reflect/Method <init> acquireMethodAccessor checkCanSetAccessible copy getAnnotation getAnnotationBytes getDeclaringClass getDefaultValue getExceptionTypes getGenericParameterTypes getGenericReturnType getModifiers getName getParameterAnnotations getParameterCount getParameterTypes getReturnType getRoot getSharedParameterTypes getTypeParameters hasGenericInformation invoke isBridge isDefault isSynthetic isVarArgs setAccessible setMethodAccessor specificToStringHeader toShortSignature toString
java/lang/reflect/Modifier isAbstract isFinal isPrivate isProtected isPublic isStatic isSynthetic isVolatile toString
java/lang/reflect/Proxy <init> getLoader getProxyConstructor isProxyClass lambda$getProxyConstructor$0 newProxyInstance
java/lang/reflect/Proxy$ProxyBuilder <init> addElementType addElementTypes build defineProxyClass ensureAccess ensureVisible getDynamicModule getElementType isDebug lambda$getDynamicModule$1 mapToModule referencedTypes trace validateProxyInterfaces
java/lang/reflect/Proxy$ProxyBuilder$1 <init> run
java/lang/reflect/ProxyGenerator <clinit> <init> addProxyMethod checkReturnTypes collectCompatibleTypes computeUniqueCatchList dotToSlash generateClassFile generateConstructor generateLookupAccessor generateProxyClass generateStaticInitializer getClassLoader getWordsPerType lambda$addProxyMethod$0 lambda$addProxyMethod$1 typeNames
java/lang/reflect/ProxyGenerator$PrimitiveTypeInfo <clinit> <init> add get
java/lang/reflect/ProxyGenerator$ProxyMethod <init> codeClassForName codeFieldInitialization codeUnwrapReturnValue codeWrapArgument emitIconstInsn generateMethod
java/lang/reflect/ReflectAccess copyConstructor copyField copyMethod getExecutableSharedParameterTypes getRoot isTrustedFinalField newInstance
java/lang/reflect/ReflectPermission <init>
java/math/BigDecimal <init> add checkScale multiply signum valueOf
java/math/BigInteger <init> getInt longValue signInt valueOf
java/net/JarURLConnection <init> getEntryName getJarFileURL parseSpecs
java/net/NetPermission <init>
java/net/SocketPermission <clinit> <init> getHost getMask init parsePort
java/net/URI <init> create decode getAuthority getFragment getPath getQuery isAbsolute isOpaque match toString toURL
java/net/URI$1 create
java/net/URI$Parser <init> at checkChar checkChars parse parseHierarchical scan
java/net/URL <init> fromURI getDefaultPort getURLStreamHandler isBuiltinStreamHandler isOverrideable isValidProtocol openConnection openStream set toExternalForm toLowerCase toString toURI
java/net/URL$DefaultFactory createURLStreamHandler
java/net/URLClassLoader <clinit> <init>
java/net/URLConnection <clinit> <init> checkConnected getDefaultUseCaches getUseCaches setUseCaches
java/net/URLStreamHandler <init> getDefaultPort parseURL setURL toExternalForm
java/nio/Bits <clinit> pageSize reserveMemory tryReserveMemory unreserveMemory
java/nio/Bits$1 <init>
java/nio/Buffer <init> capacity checkIndex checkScope clear flip hasRemaining limit nextGetIndex position remaining
java/nio/Buffer$1 acquireScope getBufferAddress
java/nio/ByteBuffer <init> allocate allocateDirect array arrayOffset base clear flip get getArray hasArray limit order position put putBuffer rewind wrap
java/nio/ByteBufferAsIntBufferL <init> byteOffset get
java/nio/CharBuffer <init> array arrayOffset hasArray limit position wrap
java/nio/DirectByteBuffer <init> asIntBuffer asLongBuffer asReadOnlyBuffer attachment base cleaner get slice
java/nio/DirectByteBuffer$Deallocator <init> run
java/nio/DirectByteBufferR <init> asIntBuffer base slice
java/nio/DirectIntBufferRU <init>
java/nio/DirectIntBufferU <init> get
java/nio/DirectLongBufferU <init> get put
java/nio/HeapByteBuffer <init> asIntBuffer compact get getInt getShort isDirect isReadOnly ix put
java/nio/HeapCharBuffer <init> slice
java/nio/IntBuffer <init> limit position
java/nio/LongBuffer <init> limit position
java/nio/MappedByteBuffer <init> flip limit position rewind
java/nio/channels/Channels newInputStream
java/nio/channels/FileChannel <init>
java/nio/channels/spi/AbstractInterruptibleChannel <init> close isOpen
java/nio/charset/Charset cache defaultCharset forName lookup lookup2
java/nio/charset/CharsetDecoder <init> decode implOnMalformedInput implOnUnmappableCharacter implReplaceWith implReset onMalformedInput onUnmappableCharacter replaceWith reset
java/nio/charset/CharsetEncoder <init> encode implOnMalformedInput implOnUnmappableCharacter implReplaceWith onMalformedInput onUnmappableCharacter replaceWith
java/nio/charset/CoderResult isOverflow isUnderflow
java/nio/file/FileSystem <init>
java/nio/file/FileSystems getDefault
java/nio/file/FileSystems$DefaultFileSystemHolder <clinit> defaultFileSystem getDefaultProvider
java/nio/file/FileSystems$DefaultFileSystemHolder$1 <init> run
java/nio/file/Files <clinit> exists followLinks isRegularFile newByteChannel newDirectoryStream newInputStream provider readAttributes
java/nio/file/Files$AcceptAllFilter accept
java/nio/file/Path of
java/nio/file/Paths get
java/nio/file/StandardOpenOption values
java/nio/file/attribute/FileTime <init> compareTo equals from toMillis
java/nio/file/spi/FileSystemProvider <clinit> <init> checkPermission installedProviders loadInstalledProviders newInputStream
java/nio/file/spi/FileSystemProvider$1 <init> run
java/security/AccessControlContext <clinit> <init> calculateFields combine optimize
java/security/AccessController checkContext createWrapper doPrivileged getContext
java/security/AllPermission <init>
java/security/BasicPermission <init> getCanonicalName init newPermissionCollection
java/security/BasicPermissionCollection <init> add
java/security/CodeSource <init> getCertificates getLocationNoFragString matchCerts
java/security/MessageDigest <clinit> <init> digest getInstance update
java/security/MessageDigest$Delegate <init> engineDigest engineUpdate of
java/security/MessageDigest$Delegate$CloneableDelegate <init>
java/security/MessageDigestSpi <init>
java/security/Permission <init>
java/security/PermissionCollection <init> setReadOnly
java/security/Permissions <init> add createPermissionCollection getPermissionCollection
java/security/ProtectionDomain <init>
java/security/ProtectionDomain$Key <init>
java/security/Provider <clinit> <init> addEngine check checkAndUpdateSecureRandom checkInitialized getEngineName getName getProperty getService implRemoveService parseVersionStr putId putPropertyStrings putService
java/security/Provider$EngineDescription <init>
java/security/Provider$Service <init> getDefaultConstructor getImplClass newInstance newInstanceOf newInstanceUtil
java/security/Provider$ServiceKey <init> equals hashCode matches
java/security/Provider$UString <init> hashCode toString
java/security/SecureClassLoader <init> getPermissions getProtectionDomain
java/security/SecureClassLoader$1 <init> apply
java/security/SecureClassLoader$CodeSourceKey <init> equals hashCode
java/security/SecureRandom <clinit> <init> getDefaultPRNG getThreadSafe nextBytes setSeed
java/security/SecureRandomSpi <init>
java/security/Security <clinit> getProperty initialize loadProps securityPropFile
java/security/Security$1 <init> run
java/security/Security$2 <init>
java/security/SecurityPermission <init>
java/text/AttributedCharacterIterator$Attribute <clinit> <init>
java/text/DecimalFormatSymbols <init> findNonFormatChar getInstance getZeroDigit initialize lambda$findNonFormatChar$0
java/text/Format <init>
java/text/Format$Field <init>
java/text/spi/DecimalFormatSymbolsProvider <init>
java/time/Clock <clinit> currentInstant
java/time/Instant <init> create getEpochSecond getNano ofEpochSecond
java/time/LocalDate <init>
java/time/LocalDateTime <init>
java/time/LocalTime <init>
java/time/ZoneId <init> of ofOffset ofWithPrefix systemDefault
java/time/ZoneOffset getRules getTotalSeconds
java/time/ZoneRegion <init> getRules
java/time/temporal/ChronoField checkValidValue
java/time/temporal/ValueRange checkValidValue isValidValue
java/time/zone/ZoneRules <init> getOffset of
java/util/AbstractCollection <init> addAll isEmpty toArray toString
java/util/AbstractList <init> equals iterator listIterator rangeCheckForAdd subList subListRangeCheck
java/util/AbstractList$Itr <init> checkForComodification hasNext next
java/util/AbstractList$ListItr <init> nextIndex
java/util/AbstractList$RandomAccessSubList <init>
java/util/AbstractList$SubList <init> checkForComodification iterator listIterator rangeCheckForAdd size
java/util/AbstractList$SubList$1 <init> hasNext next nextIndex
java/util/AbstractMap <init>
java/util/AbstractMap$SimpleEntry <init> getValue
java/util/AbstractQueue <init>
java/util/AbstractSequentialList <init>
java/util/AbstractSet <init>
java/util/ArrayDeque <init> add addFirst addLast dec grow inc isEmpty iterator peek peekFirst poll pollFirst pop push removeFirst size sub
java/util/ArrayDeque$DeqIterator <init> hasNext
java/util/ArrayList <init> add addAll clear contains elementData fastRemove get grow indexOf indexOfRange isEmpty iterator listIterator rangeCheckForAdd remove set size sort spliterator subList toArray
java/util/ArrayList$ArrayListSpliterator <init> characteristics estimateSize forEachRemaining getFence tryAdvance
java/util/ArrayList$Itr <init> checkForComodification hasNext next
java/util/ArrayList$ListItr <init>
java/util/ArrayList$SubList <init> checkForComodification toArray
java/util/Arrays asList binarySearch binarySearch0 copyOf copyOfRange deepToString equals fill hashCode rangeCheck sort spliterator stream toString
java/util/Arrays$ArrayItr <init> hasNext next
java/util/Arrays$ArrayList <init> get iterator size toArray
java/util/Arrays$LegacyMergeSort <clinit>
java/util/Calendar <clinit>
java/util/Collection stream
java/util/Collections addAll emptyList emptyMap emptySet nCopies newSetFromMap singleton singletonIterator singletonList sort synchronizedSet unmodifiableList unmodifiableMap unmodifiableSet
java/util/Collections$1 <init> hasNext next
java/util/Collections$CopiesList <init> size toArray
java/util/Collections$EmptyEnumeration hasMoreElements
java/util/Collections$EmptyIterator hasNext
java/util/Collections$EmptyList isEmpty iterator
java/util/Collections$EmptyMap entrySet get values
java/util/Collections$EmptySet contains iterator toArray
java/util/Collections$SetFromMap <init> add contains iterator remove
java/util/Collections$SingletonList <init> get iterator size
java/util/Collections$SingletonSet <init> iterator
java/util/Collections$SynchronizedCollection <init> iterator
java/util/Collections$SynchronizedSet <init>
java/util/Collections$UnmodifiableCollection <init> contains isEmpty iterator size stream toArray
java/util/Collections$UnmodifiableCollection$1 <init> hasNext next
java/util/Collections$UnmodifiableList <init> equals get
java/util/Collections$UnmodifiableMap <init> get keySet
java/util/Collections$UnmodifiableRandomAccessList <init> subList
java/util/Collections$UnmodifiableSet <init>
java/util/ComparableTimSort binarySort countRunAndMakeAscending reverseRange sort
java/util/Comparator comparing
java/util/Date <clinit>
java/util/Dictionary <init>
java/util/DualPivotQuicksort insertionSort sort
java/util/EnumMap <init> get getKeyUniverse isValidKey maskNull put typeCheck unmaskNull
java/util/EnumSet <init> clone copyOf getUniverse noneOf of typeCheck
java/util/Formatter <init> ensureOpen format locale parse toString zero
java/util/Formatter$Conversion isCharacter isGeneral isInteger isText isValid
java/util/Formatter$FixedString <init> index print
java/util/Formatter$Flags <init> contains parse valueOf
java/util/Formatter$FormatSpecifier <init> adjustWidth appendJustified checkBadFlags checkInteger checkNumeric conversion flags getZero index leadingSign localizedMagnitude precision print printInteger printString trailingSign width
java/util/HashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear computeIfAbsent containsKey entrySet get getNode getOrDefault hash isEmpty keySet keysToArray newNode prepareArray put putAll putIfAbsent putMapEntries putVal remove removeNode resize size tableSizeFor values valuesToArray
java/util/HashMap$EntryIterator <init> next
java/util/HashMap$EntrySet <init> iterator
java/util/HashMap$HashIterator <init> hasNext nextNode
java/util/HashMap$HashMapSpliterator <init> estimateSize getFence
java/util/HashMap$KeyIterator <init> next
java/util/HashMap$KeySet <init> contains iterator toArray
java/util/HashMap$Node <init> getKey getValue
java/util/HashMap$ValueIterator <init> next
java/util/HashMap$ValueSpliterator <init> characteristics
java/util/HashMap$Values <init> iterator size spliterator toArray
java/util/HashSet <init> add clear contains isEmpty iterator remove size toArray
java/util/Hashtable <init> addEntry cloneHashtable get put rehash remove
java/util/Hashtable$Entry <init>
java/util/IdentityHashMap <init> capacity containsKey get hash isEmpty keySet maskNull nextKeyIndex put unmaskNull
java/util/IdentityHashMap$IdentityHashMapIterator <init> hasNext nextIndex
java/util/IdentityHashMap$KeyIterator <init> next
java/util/IdentityHashMap$KeySet <init> iterator
java/util/ImmutableCollections listCopy listFromArray listFromTrustedArray listFromTrustedArrayNullsAllowed
java/util/ImmutableCollections$AbstractImmutableCollection <init>
java/util/ImmutableCollections$AbstractImmutableList <init> equals iterator
java/util/ImmutableCollections$AbstractImmutableMap <init>
java/util/ImmutableCollections$AbstractImmutableSet <init>
java/util/ImmutableCollections$Access$1 listFromTrustedArrayNullsAllowed
java/util/ImmutableCollections$List12 <init> get isEmpty size toArray
java/util/ImmutableCollections$ListItr <init> hasNext next
java/util/ImmutableCollections$ListN <init> get isEmpty size toArray
java/util/ImmutableCollections$MapN <init> get probe
java/util/ImmutableCollections$Set12 <init> contains iterator size toArray
java/util/ImmutableCollections$Set12$1 <init> hasNext next
java/util/ImmutableCollections$SetN <init> contains hashCode iterator probe
java/util/ImmutableCollections$SetN$SetNIterator <init> hasNext next
java/util/LinkedHashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear entrySet get keySet keysToArray linkNodeLast newNode removeEldestEntry values valuesToArray
java/util/LinkedHashMap$Entry <init>
java/util/LinkedHashMap$LinkedEntryIterator <init> next
java/util/LinkedHashMap$LinkedEntrySet <init> iterator
java/util/LinkedHashMap$LinkedHashIterator <init> hasNext nextNode
java/util/LinkedHashMap$LinkedKeyIterator <init> next
java/util/LinkedHashMap$LinkedKeySet <init> iterator
java/util/LinkedHashMap$LinkedValueIterator <init> next
java/util/LinkedHashMap$LinkedValues <init> iterator toArray
java/util/LinkedHashSet <init>
java/util/LinkedList <init> add checkPositionIndex isPositionIndex linkLast listIterator node size toArray
java/util/LinkedList$ListItr <init> checkForComodification
java/util/LinkedList$Node <init>
java/util/List copyOf of spliterator
java/util/ListResourceBundle <init> handleGetObject handleKeySet loadLookup
java/util/Locale <clinit> <init> convertOldISOCodes createConstant equals forLanguageTag getCompatibilityExtensions getCountry getDefault getDefaultExtensions getFormatLocale getInstance getLanguage getScript getUnicodeLocaleType getVariant hasExtensions hashCode initDefault isUnicodeExtensionKey stripExtensions toLanguageTag
java/util/Locale$Builder <init>
java/util/Locale$Cache <clinit> <init> createObject
java/util/Map of
java/util/Objects checkFromIndexSize equals hashCode requireNonNull requireNonNullElse toString
java/util/Optional <init> get isPresent map of ofNullable orElse
java/util/OptionalInt <init> of orElse
java/util/Properties <init> clone entrySet getProperty load load0 loadConvert put setProperty
java/util/Properties$EntrySet <init> iterator
java/util/Properties$LineReader <init> readLine
java/util/Random <init> initialScramble next nextInt
java/util/RegularEnumSet <init> add contains iterator
java/util/RegularEnumSet$EnumSetIterator <init> hasNext
java/util/ResourceBundle <clinit> <init> containsKey findBundle findBundleInCache getBundle getBundleImpl getDefaultControl getLoader getObject getResourceBundleProviderType getServiceLoader getString getStringArray isValidBundle loadBundle putBundleInCache setExpirationTime setParent trace
java/util/ResourceBundle$1 <init> getParent newResourceBundle setLocale setName setParent
java/util/ResourceBundle$2 <init>
java/util/ResourceBundle$3 <init> run
java/util/ResourceBundle$BundleReference <init>
java/util/ResourceBundle$CacheKey <init> callerHasProvider getCallerModule getModule getProviders hasProviders hashCode
java/util/ResourceBundle$Control <clinit> <init> getCandidateLocales getControl getFallbackLocale getFormats getNoFallbackControl getTimeToLive toBundleName toResourceName toResourceName0
java/util/ResourceBundle$Control$CandidateListCache <init> createObject getDefaultList
java/util/ResourceBundle$KeyElementReference <init>
java/util/ResourceBundle$NoFallbackControl <clinit> <init>
java/util/ResourceBundle$ResourceBundleProviderHelper isAccessible lambda$loadPropertyResourceBundle$2 lambda$loadResourceBundle$1 lambda$newResourceBundle$0 loadPropertyResourceBundle loadResourceBundle newResourceBundle toPackageName
java/util/ResourceBundle$SingleFormatControl <clinit> <init>
java/util/ServiceLoader <init> checkCaller findStaticProviderMethod getConstructor inExplicitModule iterator load loadInstalled loadProvider newLookupIterator
java/util/ServiceLoader$1 <init> run
java/util/ServiceLoader$2 <init> hasNext next
java/util/ServiceLoader$3 <init> checkReloadCount hasNext next
java/util/ServiceLoader$LazyClassPathLookupIterator <init> hasNext hasNextService nextProviderClass parse parseLine
java/util/ServiceLoader$ModuleServicesLookupIterator <init> hasNext iteratorFor loaderFor next providers
java/util/ServiceLoader$ProviderImpl <init> get newInstance
java/util/Set copyOf of
java/util/Spliterator getExactSizeIfKnown
java/util/Spliterators checkFromToBounds iterator spliterator
java/util/Spliterators$1Adapter <init> accept hasNext next
java/util/Spliterators$ArraySpliterator <init> characteristics estimateSize forEachRemaining tryAdvance
java/util/Stack <init> peek pop push
java/util/StringJoiner <init> add checkAddLength toString
java/util/StringTokenizer <init> countTokens hasMoreTokens nextToken scanToken setMaxDelimCodePoint skipDelimiters
java/util/TimSort <init> binarySort countRunAndMakeAscending ensureCapacity gallopLeft gallopRight mergeAt mergeCollapse mergeForceCollapse mergeHi mergeLo minRunLength pushRun reverseRange sort
java/util/TimeZone <clinit> <init> clone getDefault getDefaultRef getID getTimeZone setDefaultZone setID toZoneId toZoneId0
java/util/TreeMap <init> addEntry addEntryToEmptyMap colorOf compare entrySet fixAfterInsertion getEntry getFirstEntry leftOf parentOf put rightOf rotateLeft rotateRight setColor successor
java/util/TreeMap$Entry <init> getKey getValue
java/util/TreeMap$EntryIterator <init> next
java/util/TreeMap$EntrySet <init> iterator
java/util/TreeMap$PrivateEntryIterator <init> hasNext nextEntry
java/util/Vector <init> add addElement elementAt elementData removeElementAt size
java/util/WeakHashMap <init> containsKey expungeStaleEntries get getEntry getTable hash isEmpty keySet maskNull matchesKey put remove size
java/util/WeakHashMap$Entry <init>
java/util/WeakHashMap$KeySet <init>
java/util/concurrent/AbstractExecutorService <init>
java/util/concurrent/ArrayBlockingQueue <init>
java/util/concurrent/ConcurrentHashMap <init> addCount casTabAt computeIfAbsent containsKey entrySet get getOrDefault initTable isEmpty put putAll putIfAbsent putVal remove replace replaceNode resizeStamp setTabAt size spread sumCount tabAt tableSizeFor transfer tryPresize values
java/util/concurrent/ConcurrentHashMap$BaseIterator <init> hasNext
java/util/concurrent/ConcurrentHashMap$CollectionView <init>
java/util/concurrent/ConcurrentHashMap$EntryIterator <init> next
java/util/concurrent/ConcurrentHashMap$EntrySetView <init> iterator
java/util/concurrent/ConcurrentHashMap$ForwardingNode <init>
java/util/concurrent/ConcurrentHashMap$MapEntry <init> getKey getValue
java/util/concurrent/ConcurrentHashMap$Node <init>
java/util/concurrent/ConcurrentHashMap$ReservationNode <init>
java/util/concurrent/ConcurrentHashMap$Traverser <init> advance
java/util/concurrent/ConcurrentHashMap$ValueIterator <init> next
java/util/concurrent/ConcurrentHashMap$ValuesView <init> iterator
java/util/concurrent/ConcurrentLinkedQueue <init>
java/util/concurrent/ConcurrentLinkedQueue$Node <init>
java/util/concurrent/CopyOnWriteArrayList <init> add addAll iterator spliterator
java/util/concurrent/CopyOnWriteArrayList$COWIterator <init> hasNext next
java/util/concurrent/ForkJoinPool <clinit> <init> contextWithPermissions managedBlock newInstanceFromSystemProperty unmanagedBlock
java/util/concurrent/ForkJoinPool$1 <init> run
java/util/concurrent/ForkJoinPool$DefaultCommonPoolForkJoinWorkerThreadFactory <clinit> <init>
java/util/concurrent/ForkJoinPool$DefaultForkJoinWorkerThreadFactory <clinit> <init>
java/util/concurrent/ThreadPoolExecutor <init> addWorker afterExecute beforeExecute compareAndIncrementWorkerCount execute getTask getThreadFactory isRunning runStateAtLeast runWorker
java/util/concurrent/ThreadPoolExecutor$Worker <init> lock run tryAcquire tryRelease unlock
java/util/concurrent/TimeUnit toMillis toNanos
java/util/concurrent/atomic/AtomicBoolean <init> set
java/util/concurrent/atomic/AtomicInteger <init> addAndGet compareAndSet get getAndAdd getAndIncrement incrementAndGet
java/util/concurrent/atomic/AtomicLong <init> addAndGet compareAndSet decrementAndGet get getAndIncrement incrementAndGet
java/util/concurrent/atomic/AtomicReference <init> compareAndSet get set
java/util/concurrent/locks/AbstractOwnableSynchronizer <init>
java/util/concurrent/locks/AbstractQueuedSynchronizer <init> acquire casTail compareAndSetState release releaseShared signalNext tryInitializeHead
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionNode <init> block isReleasable
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject <init> await canReacquire enableWait
java/util/concurrent/locks/AbstractQueuedSynchronizer$ExclusiveNode <init>
java/util/concurrent/locks/AbstractQueuedSynchronizer$Node <init> clearStatus getAndUnsetStatus setPrevRelaxed setStatusRelaxed
java/util/concurrent/locks/LockSupport park setBlocker setCurrentBlocker unpark
java/util/concurrent/locks/ReentrantLock <init> lock lockInterruptibly newCondition unlock
java/util/concurrent/locks/ReentrantLock$NonfairSync <init> initialTryLock tryAcquire
java/util/concurrent/locks/ReentrantLock$Sync <init> isHeldExclusively lock lockInterruptibly newCondition tryRelease
java/util/jar/Attributes <init> get getValue put putValue read
java/util/jar/Attributes$Name <init> hash hashCode of
java/util/jar/JarEntry <init>
java/util/jar/JarFile <clinit> <init> checkForSpecialAttributes entryFor getBytes getEntry getInputStream getJarEntry getManEntry getManifest getManifestFromReference hasClassPathAttribute isMultiRelease match maybeInstantiateVerifier
java/util/jar/JarFile$JarFileEntry <init> getName
java/util/jar/JarVerifier <clinit> <init>
java/util/jar/JavaUtilJarAccessImpl <init> entryFor jarFileHasClassPathAttribute
java/util/jar/Manifest <init> getMainAttributes read
java/util/jar/Manifest$FastInputStream <init> fill peek readLine
java/util/regex/ASCII getType isAscii isDigit isSpace isType
java/util/regex/CharPredicates ASCII_DIGIT ASCII_SPACE lambda$ASCII_DIGIT$18 lambda$ASCII_SPACE$20
java/util/regex/Matcher <init> appendExpandedReplacement appendReplacement appendTail end find getTextLength match matches replaceAll reset search start
java/util/regex/Pattern <init> DOT Range RemoveQEQuoting Single accept append atom bitsOrSingle clazz closure compile createGroup curly escape expr group0 has inRange isSupplementary lambda$Range$10 lambda$Single$7 matcher matches newCharProperty newSlice next nextEscaped peek qtype range read sequence single skip split
java/util/regex/Pattern$BitClass <init> add is
java/util/regex/Pattern$BmpCharPredicate lambda$union$2 union
java/util/regex/Pattern$BmpCharProperty <init> match
java/util/regex/Pattern$BmpCharPropertyGreedy <init> match
java/util/regex/Pattern$BnM optimize
java/util/regex/Pattern$Branch <init> add match study
java/util/regex/Pattern$BranchConn <init> match study
java/util/regex/Pattern$CharPredicate negate
java/util/regex/Pattern$CharProperty <init> study
java/util/regex/Pattern$CharPropertyGreedy <init> study
java/util/regex/Pattern$Curly <init> study
java/util/regex/Pattern$Dollar <init> study
java/util/regex/Pattern$GroupHead <init> match
java/util/regex/Pattern$GroupTail <init> match
java/util/regex/Pattern$LastNode match
java/util/regex/Pattern$Node <init> study
java/util/regex/Pattern$Ques <init> study
java/util/regex/Pattern$Slice <init> match
java/util/regex/Pattern$SliceNode <init> study
java/util/regex/Pattern$Start <init> match
java/util/regex/Pattern$StartS <init>
java/util/regex/Pattern$TreeInfo <init> reset
java/util/spi/LocaleServiceProvider <init> checkPermission
java/util/stream/AbstractPipeline <init> close copyInto copyIntoWithCancel evaluate evaluateToArrayNode exactOutputSizeIfKnown lambda$spliterator$0 sourceSpliterator spliterator wrapAndCopyInto wrapSink
java/util/stream/AbstractSpinedBuffer <init> chunkSize count
java/util/stream/Collectors castingIdentity joining lambda$joining$11
java/util/stream/Collectors$CollectorImpl <init> accumulator characteristics combiner finisher supplier
java/util/stream/FindOps makeInt makeRef
java/util/stream/FindOps$FindOp evaluateSequential getOpFlags
java/util/stream/FindOps$FindSink <init> accept cancellationRequested
java/util/stream/FindOps$FindSink$OfInt <init> accept get
java/util/stream/FindOps$FindSink$OfRef <init> get
java/util/stream/IntPipeline <init> adapt filter findFirst forEachWithCancel
java/util/stream/IntPipeline$10 <init> opWrapSink
java/util/stream/IntPipeline$10$1 <init> accept begin
java/util/stream/IntPipeline$Head <init>
java/util/stream/IntPipeline$StatelessOp <init> opIsStateful
java/util/stream/MatchOps lambda$makeRef$0 makeRef
java/util/stream/MatchOps$1MatchSink <init> accept
java/util/stream/MatchOps$BooleanTerminalSink <init> cancellationRequested getAndClearState
java/util/stream/MatchOps$MatchOp <init> evaluateSequential getOpFlags
java/util/stream/Node getChildCount
java/util/stream/Nodes builder flatten
java/util/stream/Nodes$ArrayNode <init> asArray
java/util/stream/Nodes$FixedNodeBuilder <init> accept begin build end
java/util/stream/Nodes$SpinedNodeBuilder <init> accept asArray begin build copyInto end
java/util/stream/PipelineHelper <init>
java/util/stream/ReduceOps makeRef makeRefCounting
java/util/stream/ReduceOps$2 <init> makeSink
java/util/stream/ReduceOps$2ReducingSink <init> accept begin get
java/util/stream/ReduceOps$3 <init> getOpFlags makeSink
java/util/stream/ReduceOps$3ReducingSink <init> accept begin
java/util/stream/ReduceOps$5 <init> evaluateSequential getOpFlags makeSink
java/util/stream/ReduceOps$Box <init> get
java/util/stream/ReduceOps$CountingSink <init> begin get
java/util/stream/ReduceOps$CountingSink$OfRef <init> get
java/util/stream/ReduceOps$ReduceOp <init> evaluateSequential
java/util/stream/ReferencePipeline <init> anyMatch collect count filter findFirst forEachWithCancel iterator makeNodeBuilder map reduce toArray toList wrap
java/util/stream/ReferencePipeline$2 <init> opWrapSink
java/util/stream/ReferencePipeline$2$1 <init> accept begin
java/util/stream/ReferencePipeline$3 <init> opWrapSink
java/util/stream/ReferencePipeline$3$1 <init> accept
java/util/stream/ReferencePipeline$Head <init>
java/util/stream/ReferencePipeline$StatefulOp <init> opIsStateful
java/util/stream/ReferencePipeline$StatelessOp <init> opIsStateful
java/util/stream/Sink begin cancellationRequested end
java/util/stream/Sink$ChainedInt <init> cancellationRequested end
java/util/stream/Sink$ChainedReference <init> begin cancellationRequested end
java/util/stream/SpinedBuffer <init> accept asArray capacity clear copyInto ensureCapacity get increaseCapacity inflateSpine
java/util/stream/Stream of
java/util/stream/StreamOpFlag combineOpFlags fromCharacteristics getMask isKnown
java/util/stream/StreamSpliterators$AbstractWrappingSpliterator <init> doAdvance fillBuffer init
java/util/stream/StreamSpliterators$WrappingSpliterator <init> initPartialTraversalState lambda$initPartialTraversalState$0 tryAdvance
java/util/stream/StreamSupport intStream stream
java/util/stream/TerminalOp getOpFlags
java/util/zip/CRC32 <clinit> <init> getValue reset update updateBytes updateBytesCheck
java/util/zip/Checksum <clinit>
java/util/zip/Inflater <clinit> <init> end ensureOpen finished getBytesWritten inflate needsDictionary needsInput reset setInput
java/util/zip/Inflater$InflaterZStreamRef <init> address clean run
java/util/zip/InflaterInputStream <init> close ensureOpen read
java/util/zip/ZipCoder get hash
java/util/zip/ZipCoder$UTF8ZipCoder checkedHash hasTrailingSlash isUTF8 toString
java/util/zip/ZipEntry <init> getSize
java/util/zip/ZipFile <clinit> <init> ensureOpen ensureOpenOrZipException getDisableZip64ExtraFieldValidation getEntry getEntryName getInputStream getManifestName getManifestNum getName getZipEntry
java/util/zip/ZipFile$1 <init> getManifestName getManifestNum
java/util/zip/ZipFile$CleanableResource <init> getInflater releaseInflater
java/util/zip/ZipFile$InflaterCleanupAction <init> run
java/util/zip/ZipFile$Source <clinit> <init> checkAndAddEntry checkExtraFields findEND get getEntryPos getMetaVersion initCEN isManifestName isMetaName isSignatureRelated nextEntryPos readAt readFullyAt zipCoderForPos
java/util/zip/ZipFile$Source$End <init>
java/util/zip/ZipFile$Source$Key <init> equals hashCode
java/util/zip/ZipFile$ZipFileInflaterInputStream <init> available close fill
java/util/zip/ZipFile$ZipFileInputStream <init> close initDataOffset read size
java/util/zip/ZipUtils CENATX_PERMS CENCOM CENCRC CENEXT CENFLG CENHOW CENLEN CENNAM CENOFF CENSIG CENSIZ CENTIM CENVEM_FA ENDCOM ENDOFF ENDSIZ ENDTOT GETSIG LG LOCEXT LOCNAM LOCSIG SH get16 getBufferArray getBufferOffset loadLibrary
jdk/internal/access/SharedSecrets ensureClassInitialized getJavaIOFileDescriptorAccess getJavaNetURLAccess getJavaNioAccess getJavaUtilCollectionAccess getJavaUtilResourceBundleAccess getJavaUtilZipFileAccess javaUtilJarAccess
jdk/internal/event/Event <init>
jdk/internal/event/SecurityProviderServiceEvent <clinit> <init> isTurnedOn
jdk/internal/jimage/BasicImageReader <clinit> <init> findLocation getAttributes getBufferBytes getLocationIndex getResource getResourceBuffer intBuffer isSystemProperty match readBuffer readHeader slice verifyLocation
jdk/internal/jimage/BasicImageReader$1 <init> run
jdk/internal/jimage/ImageBufferCache <clinit> getCapacity newCacheEntry releaseBuffer
jdk/internal/jimage/ImageBufferCache$1 <init> initialValue
jdk/internal/jimage/ImageBufferCache$2 <init> compare
jdk/internal/jimage/ImageHeader <init> getIndexSize getLocationsOffset getOffsetsOffset getRedirectOffset getStringsOffset readFrom
jdk/internal/jimage/ImageLocation <init> decompress getAttribute getCompressedSize getContentOffset getUncompressedSize readValue verify verifyName
jdk/internal/jimage/ImageReader <init> findLocation getResource open requireOpen verifyLocation
jdk/internal/jimage/ImageReader$SharedImageReader <clinit> <init> open
jdk/internal/jimage/ImageReaderFactory <clinit> get getImageReader
jdk/internal/jimage/ImageReaderFactory$1 <init> apply
jdk/internal/jimage/ImageStringsReader <init> hashCode match stringFromByteBufferMatches unmaskedHashCode
jdk/internal/jimage/NativeImageBuffer <clinit>
jdk/internal/jimage/NativeImageBuffer$1 <init> run
jdk/internal/jimage/decompressor/Decompressor <init>
jdk/internal/jrtfs/JrtFileSystemProvider <init> checkPermission checkUri getScheme
jdk/internal/loader/AbstractClassLoaderValue <init> computeIfAbsent extractValue get map putIfAbsent sub
jdk/internal/loader/AbstractClassLoaderValue$Memoizer <init> get
jdk/internal/loader/AbstractClassLoaderValue$Sub <init> equals hashCode
jdk/internal/loader/ArchivedClassLoaders appLoader bootLoader get platformLoader servicesCatalog
jdk/internal/loader/BootLoader <clinit> findResource findResources getServicesCatalog loadClass loadClassOrNull loadLibrary
jdk/internal/loader/BuiltinClassLoader checkURL defineClass findClass findClassInModuleOrNull findClassOnClassPathOrNull findLoadedModule findMiscResource findResource findResourceAsStream findResourceOnClassPath findResources findResourcesOnClassPath getPermissions hasClassPath loadClass loadClassOrNull moduleReaderFor setClassPath
jdk/internal/loader/BuiltinClassLoader$1 <init> hasMoreElements hasNext nextElement
jdk/internal/loader/BuiltinClassLoader$2 <init> run
jdk/internal/loader/BuiltinClassLoader$5 <init> apply
jdk/internal/loader/BuiltinClassLoader$LoadedModule codeSourceURL createURL loader mref name
jdk/internal/loader/ClassLoaderHelper parsePath
jdk/internal/loader/ClassLoaders <clinit> appClassLoader platformClassLoader setArchivedServicesCatalog
jdk/internal/loader/ClassLoaders$AppClassLoader getPermissions loadClass
jdk/internal/loader/ClassLoaders$BootClassLoader loadClassOrNull
jdk/internal/loader/FileURLMapper <init> exists getPath
jdk/internal/loader/NativeLibraries <clinit> <init> find findFromPaths getFromClass jniNativeLibraries loadLibrary
jdk/internal/loader/NativeLibraries$1 <init> run
jdk/internal/loader/NativeLibraries$LibraryPaths <clinit>
jdk/internal/loader/NativeLibraries$NativeLibraryImpl <init> find open throwExceptionIfFail
jdk/internal/loader/Resource <init>
jdk/internal/loader/URLClassPath <clinit> <init> check checkURL findResource findResources getLoader getResource push toFileURL
jdk/internal/loader/URLClassPath$1 <init> hasMoreElements next
jdk/internal/loader/URLClassPath$3 <init> run
jdk/internal/loader/URLClassPath$FileLoader <init> findResource getResource
jdk/internal/loader/URLClassPath$JarLoader <clinit> <init> checkJar checkResource ensureOpen findResource getClassPath getJarFile getResource isOptimizable parseClassPath tryResolve tryResolveFile
jdk/internal/loader/URLClassPath$JarLoader$1 <init> run
jdk/internal/loader/URLClassPath$JarLoader$2 <init> getURL
jdk/internal/loader/URLClassPath$Loader <init> getBaseURL getClassPath
jdk/internal/math/FloatingDecimal getBinaryToASCIIBuffer getBinaryToASCIIConverter parseDouble readJavaFormatString toJavaFormatString
jdk/internal/math/FloatingDecimal$1 initialValue
jdk/internal/math/FloatingDecimal$ASCIIToBinaryBuffer <init> doubleValue
jdk/internal/math/FloatingDecimal$BinaryToASCIIBuffer <init> dtoa estimateDecExp getChars toJavaFormatString
jdk/internal/misc/InnocuousThread <clinit> <init> createThread eraseThreadLocals newSystemThread run
jdk/internal/misc/Signal <clinit> <init> handle hashCode
jdk/internal/misc/Signal$Handler <clinit>
jdk/internal/misc/Signal$NativeHandler <init>
jdk/internal/misc/TerminatingThreadLocal <init> _threadTerminated register set threadTerminated
jdk/internal/misc/TerminatingThreadLocal$1 initialValue
jdk/internal/misc/Unsafe alignToHeapWordSize allocateMemory allocateMemoryChecks arrayBaseOffset arrayIndexScale checkNativeAddress checkOffset checkPointer checkPrimitiveArray checkPrimitivePointer checkSize convEndian copyMemory copyMemoryChecks ensureClassInitialized freeMemory freeMemoryChecks getIntUnaligned getShortUnaligned objectFieldOffset putIntUnaligned setMemory setMemoryChecks shouldBeInitialized staticFieldBase staticFieldOffset
jdk/internal/misc/VM getSavedProperty initLevel initializeOSEnvironment isBooted isModuleSystemInited isShutdown isSystemDomainLoader saveProperties shutdown toThreadState
jdk/internal/module/ArchivedBootLayer bootLayer
jdk/internal/module/Checks isJavaIdentifier isPackageName isTypeName requireModuleName requirePackageName requireTypeName
jdk/internal/module/ModuleBootstrap boot
jdk/internal/module/ModuleBootstrap$Counters <clinit> publish start
jdk/internal/module/ModuleReferenceImpl hashCode open
jdk/internal/module/Modules addExports addOpens addReads defineModule
jdk/internal/module/Resources canEncapsulate toPackageName
jdk/internal/module/ServicesCatalog <init> addProviders create findServices getServicesCatalog getServicesCatalogOrNull putServicesCatalog register
jdk/internal/module/ServicesCatalog$ServiceProvider <init>
jdk/internal/module/SystemModuleFinders$2 get
jdk/internal/module/SystemModuleFinders$SystemImage <clinit>
jdk/internal/module/SystemModuleFinders$SystemModuleReader <init> checkPermissionToConnect containsImageLocation find findImageLocation open read
jdk/internal/org/objectweb/asm/AnnotationVisitor <init>
jdk/internal/org/objectweb/asm/AnnotationWriter <init> computeAnnotationsSize create putAnnotations visitEnd
jdk/internal/org/objectweb/asm/Attribute computeAttributesSize putAttributes
jdk/internal/org/objectweb/asm/ByteVector <init> enlarge put11 put12 put122 putByte putByteArray putInt putShort putUTF8
jdk/internal/org/objectweb/asm/ClassVisitor <init>
jdk/internal/org/objectweb/asm/ClassWriter <init> getCommonSuperClass toByteArray visit visitField visitMethod visitSource
jdk/internal/org/objectweb/asm/Edge <init>
jdk/internal/org/objectweb/asm/FieldVisitor <init>
jdk/internal/org/objectweb/asm/FieldWriter <init> computeFieldInfoSize putFieldInfo visitAnnotation visitEnd
jdk/internal/org/objectweb/asm/Frame <init> accept addInitializedType execute getAbstractTypeFromDescriptor getAbstractTypeFromInternalName getConcreteOutputType getLocal merge pop push putAbstractType setInputFrameFromDescriptor setLocal
jdk/internal/org/objectweb/asm/Handler <init> getExceptionTableLength getExceptionTableSize putExceptionTable
jdk/internal/org/objectweb/asm/Label <init> addForwardReference getCanonicalInstance put resolve
jdk/internal/org/objectweb/asm/MethodVisitor <init>
jdk/internal/org/objectweb/asm/MethodWriter <init> addSuccessorToCurrentBasicBlock computeAllFrames computeMethodInfoSize endCurrentBasicBlockWithNoSuccessor hasFrames putAbstractTypes putFrame putMethodInfo visitAnnotation visitCode visitEnd visitFieldInsn visitFrameEnd visitFrameStart visitInsn visitJumpInsn visitLabel visitLdcInsn visitMaxs visitMethodInsn visitParameter visitTryCatchBlock visitTypeInsn visitVarInsn
jdk/internal/org/objectweb/asm/Symbol <init> getArgumentsAndReturnSizes
jdk/internal/org/objectweb/asm/SymbolTable <init> addConstant addConstantClass addConstantFieldref addConstantMemberReference addConstantMethodref addConstantNameAndType addConstantString addConstantUtf8 addConstantUtf8Reference addMergedType addType addTypeInternal addUninitializedType computeBootstrapMethodsSize get hash put putBootstrapMethods putConstantPool setMajorVersionAndClassName
jdk/internal/org/objectweb/asm/SymbolTable$Entry <init>
jdk/internal/org/objectweb/asm/Type <init> appendDescriptor getArgumentTypes getArgumentsAndReturnSizes getDescriptor getInternalName getReturnTypeOffset getSort getType getTypeInternal
jdk/internal/perf/Perf <clinit> <init> getPerf
jdk/internal/perf/Perf$GetPerfAction <init> run
jdk/internal/perf/PerfCounter <clinit> <init> add addElapsedTimeFrom get increment newPerfCounter
jdk/internal/perf/PerfCounter$CoreCounters <clinit>
jdk/internal/ref/Cleaner <init> add clean create remove
jdk/internal/ref/CleanerFactory <clinit>
jdk/internal/ref/CleanerFactory$1 <init> newThread
jdk/internal/ref/CleanerImpl <init> getCleanerImpl run start
jdk/internal/ref/CleanerImpl$CleanerCleanable <init>
jdk/internal/ref/CleanerImpl$PhantomCleanableRef <init> performCleanup
jdk/internal/ref/PhantomCleanable <init> clean clear insert isListEmpty remove
jdk/internal/reflect/AccessorGenerator <init> boxingMethodForPrimitiveType canWidenTo emitBoxingContantPoolEntries emitCommonConstantPoolEntries emitConstructor emitMethod emitWideningBytecodeForPrimitiveConversion getClassName indexForPrimitiveType internalize isPrimitive isStatic typeSizeInStackSlots unboxingMethodForPrimitiveType
jdk/internal/reflect/BootstrapConstructorAccessorImpl <init> newInstance
jdk/internal/reflect/ByteVectorFactory create
jdk/internal/reflect/ByteVectorImpl <init> add get getData getLength put resize trim
jdk/internal/reflect/ClassDefiner defineClass
jdk/internal/reflect/ClassDefiner$1 <init> run
jdk/internal/reflect/ClassFileAssembler <init> append cpi emitByte emitConstantPoolClass emitConstantPoolMethodref emitConstantPoolNameAndType emitConstantPoolUTF8 emitInt emitMagicAndVersion emitShort getLength getMaxLocals getMaxStack getStack incStack opc_aaload opc_aload_0 opc_aload_1 opc_aload_2 opc_areturn opc_arraylength opc_athrow opc_checkcast opc_dup opc_dup_x1 opc_goto opc_if_icmpeq opc_ifeq opc_ifnull opc_instanceof opc_invokespecial opc_invokestatic opc_invokevirtual opc_new opc_return opc_sipush opc_swap setStack
jdk/internal/reflect/ConstantPool getIntAt getUTF8At
jdk/internal/reflect/ConstructorAccessorImpl <init>
jdk/internal/reflect/DelegatingClassLoader <init>
jdk/internal/reflect/DelegatingConstructorAccessorImpl <init> newInstance setDelegate
jdk/internal/reflect/DelegatingMethodAccessorImpl <init> invoke setDelegate
jdk/internal/reflect/FieldAccessorImpl <init>
jdk/internal/reflect/Label <init> add bind
jdk/internal/reflect/Label$PatchInfo <init>
jdk/internal/reflect/MagicAccessorImpl <init>
jdk/internal/reflect/MethodAccessorGenerator <init> buildInternalSignature emitInvoke generate generateMethod generateName isInterface numNonPrimitiveParameterTypes usesPrimitiveTypes
jdk/internal/reflect/MethodAccessorGenerator$1 <init> run
jdk/internal/reflect/MethodAccessorImpl <init>
jdk/internal/reflect/NativeConstructorAccessorImpl <init> newInstance
jdk/internal/reflect/NativeMethodAccessorImpl <init> invoke
jdk/internal/reflect/Reflection filter filterFields filterMethods isCallerSensitive isSameClassPackage isSubclassOf verifyMemberAccess verifyModuleAccess
jdk/internal/reflect/ReflectionFactory checkInitted copyConstructor copyField copyMethod getExecutableSharedParameterTypes newConstructorAccessor newFieldAccessor newInstance newMethodAccessor
jdk/internal/reflect/UTF8 encode utf8Length
jdk/internal/reflect/UnsafeFieldAccessorFactory newFieldAccessor
jdk/internal/reflect/UnsafeFieldAccessorImpl <init> ensureObj
jdk/internal/reflect/UnsafeQualifiedStaticFieldAccessorImpl <init>
jdk/internal/reflect/UnsafeQualifiedStaticObjectFieldAccessorImpl <init>
jdk/internal/reflect/UnsafeStaticFieldAccessorImpl <init>
jdk/internal/util/ArraysSupport newLength
jdk/internal/util/Preconditions checkFromIndexSize checkIndex
jdk/internal/util/StaticProperty <clinit> getProperty
jdk/internal/util/SystemProps fillI18nProps initProperties put putIfAbsent
jdk/internal/util/SystemProps$Raw <init> cmdProperties
jdk/internal/util/jar/JarIndex <clinit> getJarIndex
jdk/nio/zipfs/ZipFileSystemProvider <init> getScheme
sun/invoke/util/BytecodeDescriptor unparse unparseMethod unparseSig
sun/invoke/util/ValueConversions boxExact boxType unbox unboxType
sun/invoke/util/ValueConversions$WrapperCache get put
sun/invoke/util/VerifyAccess getClassModifiers isClassAccessible isMemberAccessible isModuleAccessible isSamePackage isTypeVisible
sun/invoke/util/VerifyType isNullConversion isNullReferenceConversion isNullType
sun/invoke/util/Wrapper basicTypeChar convert findPrimitiveType findWrapperType forBasicType forPrimitiveType forceType hashPrim hashWrap isDoubleWord isIntegral isNumeric isSingleWord isSubwordOrInt isWrapperType wrapperType zero
sun/net/util/IPAddressUtil <clinit> checkExternalForm checkHostString digit parseAsciiDigit parseAsciiHexDigit scan
sun/net/util/URLUtil urlNoFragString
sun/net/www/MessageHeader <init> grow
sun/net/www/ParseUtil decode encodePath fileToEncodedURL firstEncodeIndex match
sun/net/www/URLConnection <clinit> <init>
sun/net/www/protocol/file/FileURLConnection <clinit> <init> closeInputStream
sun/net/www/protocol/file/Handler createFileURLConnection openConnection parseURL
sun/net/www/protocol/jar/Handler <init> canonicalizeString checkNestedProtocol indexOfBangSlash openConnection parseContextSpec parseURL
sun/net/www/protocol/jar/JarFileFactory <clinit> <init> cacheIfAbsent getCachedJarFile getConnection getOrCreate urlKey
sun/net/www/protocol/jar/JarURLConnection <clinit> <init> connect getInputStream getUseCaches
sun/net/www/protocol/jar/JarURLConnection$JarURLInputStream <init> close
sun/net/www/protocol/jar/URLJarFile <clinit> <init> getEntry getJarFile isFileURL
sun/net/www/protocol/jar/URLJarFile$URLJarFileEntry <init>
sun/net/www/protocol/jrt/Handler <init> openConnection
sun/net/www/protocol/jrt/JavaRuntimeURLConnection <clinit> <init> connect findResource getInputStream toJrtURL
sun/net/www/protocol/jrt/JavaRuntimeURLConnection$1 <init> getInputStream
sun/nio/ch/ChannelInputStream <init> close read
sun/nio/ch/FileChannelImpl <clinit> <init> beginBlocking endBlocking ensureOpen implCloseChannel open read setUninterruptible size
sun/nio/ch/FileChannelImpl$Closer <init> run
sun/nio/ch/FileDispatcher <init>
sun/nio/ch/FileDispatcherImpl <clinit> <init> read size
sun/nio/ch/IOStatus normalize
sun/nio/ch/IOUtil <clinit> acquireScope bufferAddress read readIntoNativeBuffer releaseScope
sun/nio/ch/NativeDispatcher <init>
sun/nio/ch/NativeThread <clinit> supportPendingSignals
sun/nio/ch/NativeThreadSet <init> add remove signalAndWait
sun/nio/ch/Util <clinit> free getMaxCachedBufferSize getTemporaryDirectBuffer isBufferTooLarge offerFirstTemporaryDirectBuffer
sun/nio/ch/Util$1 <init> initialValue
sun/nio/ch/Util$BufferCache <init> get isEmpty offerFirst removeFirst
sun/nio/cs/StandardCharsets charsetForName lookup
sun/nio/cs/StreamDecoder <init> close ensureOpen forInputStreamReader implClose implRead inReady read readBytes
sun/nio/cs/StreamEncoder <init> ensureOpen flush flushBuffer forOutputStreamWriter implFlush implFlushBuffer implWrite isOpen write writeBytes
sun/nio/cs/UTF_8 newDecoder newEncoder updatePositions
sun/nio/cs/UTF_8$Decoder <init> decodeArrayLoop decodeLoop xflow
sun/nio/cs/UTF_8$Encoder <init> encodeArrayLoop encodeLoop isLegalReplacement
sun/nio/fs/AbstractBasicFileAttributeView <clinit> <init>
sun/nio/fs/AbstractFileSystemProvider <init>
sun/nio/fs/DefaultFileSystemProvider <clinit> theFileSystem
sun/nio/fs/LinuxFileSystem <init>
sun/nio/fs/LinuxFileSystemProvider <init> getFileAttributeView newFileSystem readAttributes
sun/nio/fs/NativeBuffer <init> address free owner release setOwner size
sun/nio/fs/NativeBuffer$Deallocator <init> run
sun/nio/fs/NativeBuffers <clinit> allocNativeBuffer copyCStringToNativeBuffer getNativeBufferFromCache releaseNativeBuffer
sun/nio/fs/NativeBuffers$1 <init> threadTerminated
sun/nio/fs/UnixChannelFactory <clinit> newFileChannel open
sun/nio/fs/UnixChannelFactory$1 <clinit>
sun/nio/fs/UnixChannelFactory$Flags <init> toFlags
sun/nio/fs/UnixFileAttributeViews createBasicView
sun/nio/fs/UnixFileAttributeViews$Basic <init> readAttributes
sun/nio/fs/UnixFileAttributes <init> asBasicFileAttributes fileKey get isDirectory lastModifiedTime toFileTime
sun/nio/fs/UnixFileAttributes$UnixAsBasicFileAttributes <init> fileKey lastModifiedTime wrap
sun/nio/fs/UnixFileKey <init> equals
sun/nio/fs/UnixFileModeAttribute toUnixMode
sun/nio/fs/UnixFileSystem <init> getPath needToResolveAgainstDefaultDirectory normalizeJavaPath normalizeNativePath provider
sun/nio/fs/UnixFileSystemProvider <clinit> <init> checkUri getFileAttributeView getFileSystem getScheme isRegularFile newByteChannel readAttributes theFileSystem
sun/nio/fs/UnixNativeDispatcher <clinit> copyToNativeBuffer open stat
sun/nio/fs/UnixPath <clinit> <init> asByteArray checkNotNul checkRead compareTo encode equals getByteArrayForSysCalls getFileName getFileSystem getNameCount getParent hashCode initOffsets isAbsolute isEmpty normalize normalizeAndCheck resolve toAbsolutePath toString toUnixPath
sun/nio/fs/Util <clinit> followLinks newSet toBytes toString
sun/reflect/annotation/AnnotationInvocationHandler <init> cloneArray invoke
sun/reflect/annotation/AnnotationParser annotationForMap contains parseAnnotation parseAnnotation2 parseAnnotations parseAnnotations2 parseArray parseClassValue parseConst parseEnumValue parseMemberValue parseSelectAnnotations parseSig skipAnnotation skipArray skipMemberValue toClass
sun/reflect/annotation/AnnotationParser$1 <init> run
sun/reflect/annotation/AnnotationType <init> getInstance invocationHandlerReturnType isInherited memberDefaults memberTypes retention
sun/reflect/annotation/AnnotationType$1 <init> run
sun/reflect/generics/factory/CoreReflectionFactory <init> findTypeVariable getDeclsLoader make makeNamedType makeParameterizedType makeTypeVariable
sun/reflect/generics/parser/SignatureParser <init> advance current init make markToCurrent parseBounds parseClassSig parseClassSignature parseClassTypeSignature parseClassTypeSignatureSuffix parseFieldTypeSignature parseFormalTypeParameter parseFormalTypeParameters parseIdentifier parsePackageNameAndSimpleClassTypeSignature parseSuperInterfaces parseTypeArgument parseTypeArguments parseTypeSig parseTypeSignature parseTypeVariableSignature parseZeroOrMoreFormalTypeParameters progress skipIdentifier
sun/reflect/generics/reflectiveObjects/LazyReflectiveObjectGenerator <init> getReifier reifyBounds
sun/reflect/generics/reflectiveObjects/ParameterizedTypeImpl <init> getActualTypeArguments make validateConstructorArguments
sun/reflect/generics/reflectiveObjects/TypeVariableImpl <init> getBounds getName make
sun/reflect/generics/repository/AbstractRepository <init> getReifier getTree
sun/reflect/generics/repository/ClassRepository <init> computeSuperclass getSuperclass make parse
sun/reflect/generics/repository/FieldRepository <init> computeGenericType getGenericType make parse
sun/reflect/generics/repository/GenericDeclRepository <init> computeTypeParameters getTypeParameters
sun/reflect/generics/scope/AbstractScope <init> getRecvr lookup
sun/reflect/generics/scope/ClassScope <init> make
sun/reflect/generics/tree/ClassSignature <init> getFormalTypeParameters getSuperclass make
sun/reflect/generics/tree/ClassTypeSignature <init> accept getPath make
sun/reflect/generics/tree/FormalTypeParameter <init> accept getBounds getName make
sun/reflect/generics/tree/SimpleClassTypeSignature <init> getDollar getName getTypeArguments make
sun/reflect/generics/tree/TypeVariableSignature <init> accept getIdentifier make
sun/reflect/generics/visitor/Reifier <init> getResult make reifyTypeArguments visitClassTypeSignature visitFormalTypeParameter visitTypeVariableSignature
sun/security/action/GetBooleanAction <init> run
sun/security/action/GetIntegerAction privilegedGetProperty
sun/security/action/GetPropertyAction privilegedGetProperties privilegedGetProperty
sun/security/jca/GetInstance checkSuperClass getInstance getService
sun/security/jca/GetInstance$Instance <init>
sun/security/jca/ProviderConfig <clinit> <init> equals expand getProvider shouldLoad
sun/security/jca/ProviderList <clinit> <init> fromSecurityProperties getIndex getProvider getProviderConfig getService
sun/security/jca/ProviderList$1 <init>
sun/security/jca/ProviderList$2 <init> run
sun/security/jca/ProviderList$3 <init> get size
sun/security/jca/Providers <clinit> getProviderList getThreadProviderList
sun/security/provider/ByteArrayAccess b2iBig64 i2bBig i2bBig4
sun/security/provider/ByteArrayAccess$BE <clinit>
sun/security/provider/DigestBase <init> engineDigest engineReset engineUpdate implCompressMultiBlock implCompressMultiBlock0 implCompressMultiBlockCheck
sun/security/provider/FileInputStreamPool <clinit> getInputStream
sun/security/provider/FileInputStreamPool$StreamRef <init>
sun/security/provider/FileInputStreamPool$UnclosableInputStream <init>
sun/security/provider/NativePRNG <clinit> <init> engineNextBytes getEgdUrl initIO isAvailable
sun/security/provider/NativePRNG$1 <init> run
sun/security/provider/NativePRNG$2 <clinit>
sun/security/provider/NativePRNG$Blocking <clinit> isAvailable
sun/security/provider/NativePRNG$NonBlocking <clinit> isAvailable
sun/security/provider/NativePRNG$RandomIO <init> ensureBufferValid getMixRandom implNextBytes readFully
sun/security/provider/NativePRNG$Variant values
sun/security/provider/SHA <init> implCompress implCompress0 implCompressCheck implDigest implReset resetHashes
sun/security/provider/SecureRandom <init> engineNextBytes engineSetSeed init updateState
sun/security/provider/Sun <init> putEntries
sun/security/provider/SunEntries <clinit> <init> add addWithAlias getDeviceFile iterator
sun/security/provider/SunEntries$1 <init> run
sun/security/util/AbstractAlgorithmConstraints <init> checkAlgorithm getAlgorithms
sun/security/util/CryptoAlgorithmConstraints <clinit> <init> cachedCheckAlgorithm debug permits
sun/security/util/CryptoAlgorithmConstraints$CryptoHolder <clinit>
sun/security/util/Debug getInstance isOn
sun/security/util/FilePermCompat <clinit> newPermPlusAltPath
sun/security/util/KnownOIDs aliases findMatch value
sun/security/util/LazyCodeSourcePermissionCollection <init> add
sun/security/util/SecurityConstants <clinit>
sun/security/util/SecurityProperties <clinit> getOverridableProperty includedInExceptions privilegedGetOverridable
sun/security/util/SecurityProviderConstants <clinit> getAliases store
sun/security/util/SignatureFileVerifier <clinit> initializeMaxSigFileSize
sun/text/resources/cldr/FormatData <init> getContents
sun/text/resources/cldr/FormatData_en <init> getContents
sun/util/calendar/AbstractCalendar <init>
sun/util/calendar/BaseCalendar <clinit> <init>
sun/util/calendar/CalendarSystem <clinit> <init>
sun/util/calendar/CalendarSystem$GregorianHolder <clinit>
sun/util/calendar/Gregorian <init>
sun/util/calendar/ZoneInfo <init> clone getTimeZone
sun/util/calendar/ZoneInfoFile <clinit> addOldMapping getZoneInfo getZoneInfo0 load readOffset
sun/util/calendar/ZoneInfoFile$1 <init> run
sun/util/cldr/CLDRBaseLocaleDataMetaInfo <clinit> <init> availableLanguageTags getLanguageAliasMap
sun/util/cldr/CLDRLocaleProviderAdapter <clinit> <init> applyAliases applyParentLocales createLanguageTagSet getAdapterType getCandidateLocales getParentLocale isSupportedProviderLocale lambda$new$0
sun/util/locale/BaseLocale <init> convertOldISOCodes equals getInstance hashCode
sun/util/locale/BaseLocale$Cache <clinit> <init> createObject normalizeKey
sun/util/locale/BaseLocale$Key <init> equals getBaseLocale hashCode normalize
sun/util/locale/InternalLocaleBuilder <clinit> <init> clear clearExtensions getBaseLocale getLocaleExtensions setExtensions setLanguageTag
sun/util/locale/InternalLocaleBuilder$CaseInsensitiveChar <init>
sun/util/locale/LanguageTag <clinit> <init> canonicalizeLanguage getExtensions getExtlangs getLanguage getPrivateuse getRegion getScript getVariants isExtlang isLanguage isRegion isScript parse parseExtensions parseExtlangs parseLanguage parseLocale parsePrivateuse parseRegion parseScript parseVariants
sun/util/locale/LocaleObjectCache <init> cleanStaleEntries get normalizeKey
sun/util/locale/LocaleObjectCache$CacheEntry <init>
sun/util/locale/LocaleUtils caseIgnoreMatch isAlpha isAlphaNumeric isAlphaNumericString isAlphaString isEmpty isLower isNumeric isNumericString isUpper toLower toLowerString toTitleString toUpperString
sun/util/locale/ParseStatus <init> isError reset
sun/util/locale/StringTokenIterator <init> current currentEnd hasNext isDone next nextDelimiter setStart
sun/util/locale/provider/CalendarDataUtility <clinit> findRegionOverride
sun/util/locale/provider/DecimalFormatSymbolsProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/JRELocaleProviderAdapter <init> getCandidateLocales getDecimalFormatSymbolsProvider getLanguageTagSet getLocaleData getLocaleResources getLocaleServiceProvider lambda$getDecimalFormatSymbolsProvider$4
sun/util/locale/provider/LocaleProviderAdapter <clinit> <init> findAdapter forType getAdapter
sun/util/locale/provider/LocaleProviderAdapter$1 <clinit>
sun/util/locale/provider/LocaleProviderAdapter$Type values
sun/util/locale/provider/LocaleResources <clinit> <init> getDecimalFormatSymbolsData getNumberStrings removeEmptyReferences
sun/util/locale/provider/LocaleResources$ResourceReference <init>
sun/util/resources/Bundles <clinit> cleanupCache findBundleInCache findBundleOf isValidBundle loadBundleOf of putBundleInCache
sun/util/resources/Bundles$1 <init>
sun/util/resources/Bundles$BundleReference <init>
sun/util/resources/Bundles$CacheKey <init> calculateHashCode clone getProviders hashCode setLocale
sun/util/resources/LocaleData <clinit> <init> getBundle getNumberFormatData
sun/util/resources/LocaleData$1 <init> run
sun/util/resources/LocaleData$LocaleDataStrategy <clinit> <init> getCandidateLocales getResourceBundleProviderType inJavaBaseModule toBundleName
sun/util/resources/cldr/provider/CLDRLocaleDataMetaInfo <clinit> <init> availableLanguageTags getType
)list"
